version: 2

models:
  - name: int_lakeflow__due_days
    description: >
      One row per schedule and local day on which it is due, within 400 days of the clock. Days are counted from the
      epoch.
    columns:
      - {name: nearby_from, description: "The due day before the last. A time from then until nearby_until needs this day."}

  - name: int_lakeflow__usable_schedules
    description: One row per schedule that can be read, and is due on some day.

  - name: int_lakeflow__jobs
    description: "One row per pipeline and job that has run it lately and still exists: the job as its newest change left it."

  - name: int_lakeflow__trigger_history
    description: |
      One row per pipeline that a job has run lately, and stretch of time in which one job's trigger applied to it, or none did.

      A paused job keeps its trigger. A job that is deleted, was always paused, has another kind of trigger, or has not been
      edited since the jobs table began to record triggers has none. The system tables do not show a job's tasks. So a job
      applies from its last edit before it first ran the pipeline, and a pipeline that is taken out of a running job keeps
      that job's trigger until another job takes over.
    columns:
      - {name: until_at, description: Null for the stretch that goes on.}
      - {name: job_id, description: "Null where no trigger applied, as are the trigger's columns."}
      - {name: takeover_from, description: "A run from this time on shows that something else starts the paused job."}

  - name: int_lakeflow__job_triggers
    description: >
      One row per pipeline that a job runs on a schedule, periodically or continuously: that job's trigger, and since when.
      It is the stretch of int_lakeflow__trigger_history that goes on.
    columns:
      - {name: timezone, description: "The zone of the schedule. Null for an unknown one."}
      - {name: in_force_since, description: "When the trigger last changed, or the job was last resumed."}
      - {name: paused_since, description: Null unless the job is paused.}

  - name: int_lakeflow__promises
    description: >
      One row per pipeline, with a null table, and per table that has a promise or a rhythm: what it is held to.
    columns:
      - {name: kind, description: "schedule, interval, silence (the interval of a continuous pipeline) or inferred. Null for none."}
      - {name: limit_seconds, description: "How long it may go without. Null for a schedule."}

  - name: int_lakeflow__schedule_values
    description: |
      One row per schedule, field and value that the field allows. In a field of the date, a null value allows any.

      - cron has minute, hour, day, month and weekday, with Sunday as 0 or 7, or is @hourly, @daily, @weekly, @monthly or
        @yearly. If it names both a day and a weekday, either will do.
      - Quartz has second, minute, hour, day, month, weekday and an optional year, with Sunday as 1. A run is due at most
        once a minute.
      - A field takes `*`, `?`, `5`, `1-5`, `22-2`, `*/15`, `5/15`, `8-18/2`, `JAN`, `MON-FRI`, and lists of these.
      - The day also takes `L` for the last, `L-2`, `15W` for the weekday nearest the 15th, and `LW`. The weekday also takes
        `FRIL` for the month's last Friday, and `FRI#2` for its second.
    columns:
      - {name: problem, description: "Why the schedule cannot be read. Null when it can."}
      - {name: is_from_end, description: "Whether the value counts days back from the last of the month."}
      - {name: week_of_month, description: "Which such weekday of the month; -1 is the last, and null is each."}
      - {name: allows_either_day, description: "Whether it names a day and a weekday, of which cron needs only one."}
