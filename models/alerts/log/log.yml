version: 2

models:
  - name: int_lakeflow__alert_log
    description: >
      One row each time an alert opens, which alert_history shows. It cannot be rebuilt, so no full refresh touches it.
      It holds the row of monitor_stale before its time, since no build will be there to record it. A part of a build may
      open alerts, if the logs were read since the last record, but closes none. A build with --empty, or dated before the
      last record or ahead of the wall clock, writes nothing.
    columns:
      - {name: recorded_at, description: When a build first saw it. With alert_id it is the key.}
      - {name: seen_at, description: When a build last saw or closed it.}
      - {name: model_name, description: The user's own rule that raised it. Null for ours.}
      - {name: stops_pipeline, description: Whether the fault keeps the whole pipeline from delivering.}
      - {name: events_until, description: The pipeline's newest event when the alert was last seen.}
      - {name: settings_digest, description: "A hash of the promises and limits that it was last judged by."}
      - {name: is_live, description: "Whether any build up to this one was on the wall clock, and not dated by lakeflow_as_of."}

  - name: int_lakeflow__evidence
    description: >
      One row per pipeline: what can show that one of its alerts is over, or that it only cannot be seen.

  - name: int_lakeflow__alert_endings
    description: One row per open alert that no rule finds any more, with the evidence that closes it. Null where there is none.
