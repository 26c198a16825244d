version: 2

models:
  - name: int_lakeflow__abilities
    description: "One row per pipeline: what its log and its promises give the rules, and a setting, to work on."
    columns:
      - {name: has_schedule, description: Whether the settings give it or one of its tables a schedule that applies.}
      - {name: has_promise, description: "Whether it or one of its tables is held to a schedule or an interval, also its job's."}
      - {name: rhythm_limit_seconds, description: How long it may go without a success by its rhythm alone. Null if that does not apply.}
      - {name: can_lag, description: "Whether a lag limit can apply: it has a gateway, has reported a lag in seconds, or has no flow yet."}

  - name: int_lakeflow__service_periods
    description: >
      One row per pipeline that has logged: from when until when it answers for its service.
      Times are whole seconds since the epoch.
    columns:
      - {name: began_second, description: "When it began to answer, which can be before the days that service_levels covers."}
      - {name: judged_second, description: "A deadline before this has passed. After a handover, that is later than until_second."}
      - {name: successor_success_second, description: "The first success of the id that took its name. Null without one."}

  - name: int_lakeflow__service_promises
    description: >
      One row per pipeline and stretch of time in which it was held to one promise, or to its rhythm. The last may have no end.
    columns:
      - {name: kind, description: "As in int_lakeflow__promises."}
      - {name: released_second, description: "When it next had no schedule or interval, as after its job's deletion. Null for never."}
      - {name: inferred_limit_seconds, description: "How long it may now go without a success. Null while it has a promise."}

  - name: int_lakeflow__broken_rhythms
    description: >
      One row per stretch in which a pipeline that had no promise was overdue by its rhythm. One that goes on has no end.
      The limit of int_lakeflow__rhythms fits only the wait since the last success, so each earlier wait gets its own.

  - name: int_lakeflow__due_runs
    description: >
      One row per run that a schedule or an interval made due, and whose verdict is in: its deadline, and whether it
      was met.
    columns:
      - {name: awaited_until_second, description: "The next success or, if that is sooner, when nothing was promised any more."}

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
