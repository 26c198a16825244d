version: 2

models:
  - name: int_lakeflow__delivery_status
    description: >
      One row per gateway table and paired ingestion pipeline: since when has a staged change waited to reach the table?

  - name: int_lakeflow__error_status
    description: >
      One row per pipeline and hour with events: its errors, and how many would be a spike.

  - name: int_lakeflow__pipeline_status
    description: >
      One row per pipeline: its latest update and record, and whether it is down, stuck or overdue by the clock.
    columns:
      - {name: is_watched, description: "Whether its log is being read, and it is not retired."}
      - {name: is_live, description: "Whether its latest update has not ended."}
      - {name: grace_until, description: "Before this, a gateway that has just started may be silent."}
      - {name: silence_limit_seconds, description: "How long a table may go without a heartbeat."}
      - {name: run_limit_seconds, description: "How long the live update may take. Null without a limit."}
      - {name: success_limit_seconds, description: "How long it may go without a success. Null without a limit."}
      - name: fault_severity
        description: "The severity of its faults: ticket in development mode, and page otherwise."

  - name: int_lakeflow__table_status
    description: >
      One row per pipeline and table: its status by the clock, and whether that is a fault of its own on a live gateway.
    columns:
      - {name: is_broken, description: "Whether it is stalled or failed while its gateway is sound."}
      - {name: broken_table_count, description: "The broken tables of its gateway."}
