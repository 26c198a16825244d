version: 2

models:
  - name: int_lakeflow__promise_clocks
    description: "One row per promise: when it was last kept, and whether it is judged."
    columns:
      - {name: table_key, description: "The table that is promised, or '' for the whole pipeline."}
      - {name: last_kept_at, description: "The last success, refresh or report, whichever was promised. Null if there was none."}
      - {name: kept_at, description: "The time from which the next one is awaited."}

  - name: int_lakeflow__due_times
    description: >
      One row per promise of a schedule, span of days, and time at which it is due then. Times are seconds since the epoch.
    columns:
      - {name: span, description: "nearby, for the days around now and around when it was last kept, or service, for those of service_levels."}
      - {name: in_force_second, description: "When the job got this schedule. In the span service, from_second of its promise."}
      - {name: old_second, description: "The time by the clocks before any change on that day. Null if they had changed by then."}
      - {name: new_second, description: "The time by the clocks after any change on that day. Null if they had yet to change."}

  - name: int_lakeflow__job_delays
    description: >
      One row per pipeline that a scheduled job runs: the median wait from a due time to its start, over its last runs under
      this trigger. The default grace grows with it. The first run after a change of the trigger has no such allowance.

  - name: int_lakeflow__deadlines
    description: >
      One row per promise: by when it must next be kept, and whether that time has passed. A run that is due is met by the next
      success to end. Schedulers differ over a change of the clocks, so a time that is skipped is not due, and one that is
      repeated is due the second time, and is met by either.
    columns:
      - {name: waited_seconds, description: "The time since the first due run that was not met, or else since the last success or report."}
      - {name: allowed_seconds, description: "How long that wait may be."}

  - name: int_lakeflow__pipeline_deadlines
    description: "One row per pipeline with a promise or a rhythm: is it overdue?"

  - name: int_lakeflow__overdue_tables
    description: One row per table that has missed a promise or a rhythm of its own.
