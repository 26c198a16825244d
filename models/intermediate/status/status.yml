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

  - name: int_lakeflow__loads
    description: >
      One row per whole, unattended, completed update of a top-tier pipeline, from a month before it last moved rows: was it empty?

  - name: int_lakeflow__open_alerts
    description: One row per alert that the builds before this one have left open.

  - name: int_lakeflow__pipeline_status
    description: >
      One row per pipeline: its latest update, and whether it is failing, down or stuck by the clock.
    columns:
      - {name: is_watched, description: "Whether its log is being read, and it is not retired."}
      - {name: is_live, description: "Whether its latest update has not ended."}
      - {name: clears_tables, description: "Whether its latest update is a full refresh, of all its tables or of some."}
      - {name: is_stopped_by_hand, description: Whether its latest update was canceled after a person asked to stop it.}
      - {name: is_paused, description: Whether the job that schedules it is paused.}
      - {name: grace_until, description: "Before this, a gateway that has just started may be silent."}
      - {name: silence_limit_seconds, description: "How long a table may go without a heartbeat."}
      - {name: run_limit_seconds, description: "How long the live update may take. Null without a limit."}
      - {name: has_known_length, description: "Whether the live update has yet to outlast the longest like run that completed."}
      - {name: is_working, description: "Whether a triggered update is live, and has lately moved rows or reported progress."}
      - {name: work_text, description: A sentence that names that update.}
      - {name: is_excused_by_pause, description: "Whether its job is paused, and it is not of the top tier."}
      - {name: missing_signal, description: "Why its source cannot show that it is well. Null when it can."}
      - {name: stop_reason, description: "Why a continuous pipeline has no live update. Null for any other."}
      - {name: fault_severity, description: "ticket while a person is at work on the latest update, and page otherwise."}
      - {name: promise_severity, description: "ticket where it has no tier and runs only in development mode, and page otherwise."}

  - name: int_lakeflow__table_status
    description: >
      One row per pipeline and table: its status by the clock, and whether that is a fault of its own.
    columns:
      - {name: is_broken, description: "Whether it is stalled or failed, has had its grace, and no fault of its pipeline stands for it."}
      - {name: broken_table_count, description: "The broken tables of its pipeline."}
