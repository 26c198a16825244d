version: 2

models:
  - name: int_lakeflow__service_periods
    description: >
      One row per pipeline that has logged: from when until when it answers for its service, and what it is held to.
      Times are whole seconds since the epoch.
    columns:
      - {name: promised_second, description: "Nothing is due until then: it did not exist, or its job had another trigger."}
      - {name: judged_second, description: "A deadline before this has passed. After a handover, that is later than until_second."}
      - {name: successor_success_second, description: "The first success of the id that took its name. Null without one."}

  - name: int_lakeflow__due_runs
    description: >
      One row per run that a schedule or an interval made due, and whose verdict is in: its deadline, and the next
      success.

  - name: int_lakeflow__silences
    description: >
      One row per stretch in which a gateway, or a continuous pipeline with an interval, was silent for longer than it
      may be.

  - name: int_lakeflow__service_incidents
    description: "One row per incident of a pipeline that has a service period: when it began, and when it was over."

  - name: int_lakeflow__downtimes
    description: >
      One row per stretch in which a pipeline was unavailable. Stretches do not overlap, and one that goes on has no end.

  - name: int_lakeflow__table_links
    description: "One row per set of tables or views, and set of those that read them directly: each source feeds each reader."
    columns:
      - {name: source_keys, description: "Each is a pipeline's id and a dataset's name, as table_key of int_lakeflow__live_tables is."}
      - {name: steps, description: "0 where the reader is a view, and otherwise 1."}
