version: 2

models:
  - name: int_lakeflow__delivery_status
    description: >
      One row per gateway table and paired ingestion pipeline: since when has a staged change waited to reach the table?

  - name: int_lakeflow__broken_pipelines
    description: One row per pipeline that is failing, down, stuck or overdue.

  - name: int_lakeflow__error_status
    description: >
      One row per pipeline and hour with events: its errors, and how many would be a spike.

  - name: int_lakeflow__open_alerts
    description: One row per alert that the builds before this one have left open.

  - name: int_lakeflow__pipeline_status
    description: >
      One row per pipeline: its latest update, and whether it is failing, down or stuck by the clock.
    columns:
      - {name: is_watched, description: "Whether its log is being read, and it is not retired."}
      - {name: is_live, description: "Whether its latest update has not ended."}
      - {name: grace_until, description: "Before this, a gateway that has just started may be silent."}
      - {name: silence_limit_seconds, description: "How long a table may go without a heartbeat."}
      - {name: run_limit_seconds, description: "How long the live update may take. Null without a limit."}
      - {name: stop_reason, description: "Why a continuous pipeline has no live update. Null for any other."}
      - {name: fault_severity, description: "ticket while a person is at work on the latest update, and page otherwise."}
      - {name: promise_severity, description: "ticket where it has no tier and runs only in development mode, and page otherwise."}

  - name: int_lakeflow__table_status
    description: >
      One row per pipeline and table: its status by the clock, and whether that is a fault of its own.
    columns:
      - {name: is_broken, description: "Whether it is stalled or failed while its pipeline is sound, and has had its grace."}
      - {name: broken_table_count, description: "The broken tables of its pipeline."}

  - name: int_lakeflow__incident_causes
    description: "One row per incident: what to try first, and which other incidents began with the same error at about the same time."

  - name: int_lakeflow__flapping
    description: One row per pipeline that is failing and recovering again and again.
