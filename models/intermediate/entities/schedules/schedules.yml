version: 2

models:
  - name: int_lakeflow__due_days
    description: >
      One row per schedule and local day on which it is due, within 400 days of the clock. Days are counted from the
      epoch.
    columns:
      - {name: nearby_from, description: "The due day before the last. A time from then until nearby_until needs this day."}

  - name: int_lakeflow__job_triggers
    description: >
      One row per pipeline that a job runs on a schedule, periodically or continuously: that job's trigger, and since
      when.
    columns:
      - {name: timezone, description: "The zone of the schedule. Null for an unknown one."}
      - {name: in_force_since, description: "When the trigger last changed, or the job was last resumed."}

  - name: int_lakeflow__promises
    description: >
      One row per pipeline, with a null table, and per table that has a promise or a rhythm: what it is held to.
    columns:
      - {name: kind, description: "schedule, interval, silence (the interval of a continuous pipeline) or inferred. Null for none."}
      - {name: limit_seconds, description: "How long it may go without. Null for a schedule."}

  - name: int_lakeflow__schedule_values
    description: >
      One row per schedule, field and value that the field allows. In a field of the date, a null value allows any.
    columns:
      - {name: problem, description: "Why the schedule cannot be read. Null when it can."}
      - {name: is_from_end, description: "Whether the value counts days back from the last of the month."}
      - {name: week_of_month, description: "Which such weekday of the month; -1 is the last, and null is each."}
      - {name: allows_either_day, description: "Whether it names a day and a weekday, of which cron needs only one."}
