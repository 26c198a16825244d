version: 2

models:
  - name: int_lakeflow__applied_settings
    description: >
      One row per pipeline that a log or a row of the settings names: each setting, from the first row that gives it.

  - name: int_lakeflow__connect_flows
    description: >
      One row per flow of a Lakeflow Connect pipeline: the table that it writes or, if it is only a helper, the one that
      it serves.
    columns:
      - {name: is_helper, description: "{{ doc('lakeflow_is_helper') }}"}
      - {name: table_name, description: "Null for the staging flow that all tables share, and for a helper whose table is not known."}

  - name: int_lakeflow__diagnoses
    description: >
      One row per error event, incident and failed table: the category of its error, and what to try first.
    columns:
      - {name: kind, description: "event, incident or table."}
      - {name: subject, description: "The event's id, the incident's id or the table's name."}
      - {name: category, description: "From the seed error_categories. Null when no pattern matches."}

  - name: int_lakeflow__failures
    description: >
      One row per failed update, with its cause.

  - name: int_lakeflow__feeds
    description: >
      One row per system_table source: up to when its silence means something, and whether its feed has stopped.
    columns:
      - {name: read_at, description: "When it was last read with success."}
      - {name: missed_limit_seconds, description: "How long a steady feed may go without an event, once it has. Null otherwise."}

  - name: int_lakeflow__flow_heartbeats
    description: >
      One row per gateway flow that has sent two heartbeats in one update: the median gap between its last ten.
    columns:
      - {name: is_recent, description: "Whether the gap is from the gateway's newest update with heartbeats."}

  - name: int_lakeflow__flow_loops
    description: >
      One row per flow of a continuous pipeline that is in a crash loop by the clock.

  - name: int_lakeflow__flow_runs
    description: >
      One row per pipeline, update and flow, with the table that it writes. Views are left out: they never run.
    columns:
      - {name: counts_rows, description: "False for a helper, and in a dry run. Its counts are then null."}
      - {name: counts_for_tables, description: "Whether it counts rows, and is not after the clock."}
      - {name: rows_logged, description: "The rows output, upserted and deleted that it logged, whether or not they count."}
      - {name: phase, description: "{{ doc('lakeflow_phase') }}"}

  - name: int_lakeflow__flows
    description: >
      One row per pipeline, table and flow: its totals over all updates, and how its last run stands.
    columns:
      - {name: is_current, description: "{{ doc('lakeflow_is_current') }}"}
      - {name: is_helper, description: "{{ doc('lakeflow_is_helper') }}"}
      - {name: has_table, description: "False for a helper that serves no one table. Its table_name is then its own name."}
      - {name: left_out_at, description: "When the last whole success began, if the flow has not been logged since."}
      - {name: is_finished, description: "{{ doc('lakeflow_is_finished') }}"}
      - {name: is_in_live_update, description: "{{ doc('lakeflow_is_in_live_update') }}"}

  - name: int_lakeflow__incidents
    description: >
      One row per fault of a pipeline: its failed updates, from the first until all of them are mended.

  - name: int_lakeflow__job_tags
    description: >
      One row per pipeline that a job has run lately: what the tags of its jobs say of it.
    columns:
      - {name: environment, description: Null unless all its jobs agree.}

  - name: int_lakeflow__lag_breaches
    description: >
      One row per flow whose last reading is over its table's limit of lag: since when every reading has been.

  - name: int_lakeflow__logged_pipelines
    description: >
      One row per pipeline that has events or a source: what the inventory says of it, or else its log, before any
      setting.
    columns:
      - {name: endless_since, description: "From when its updates are taken for continuous, since one went on moving rows. Null otherwise."}
      - {name: last_seen_at, description: "The last event that is not after the clock."}
      - {name: carries_states, description: "False when its events come without details, which say what an update is and does."}
      - {name: carries_heartbeats, description: "False when its events seem to come from the REST API, which has no METRICS events."}

  - name: int_lakeflow__pipeline_sources
    description: >
      One row per source and pipeline that it has brought.

  - name: int_lakeflow__pipelines
    description: |
      One row per pipeline that has events, an unreadable log, or a promise: what it is, whose, and its clock.

      It is dormant when it has logged nothing for lakeflow_dormant_days, no row of the settings names it, and no pattern
      gives it a tier, an interval or a schedule.
    columns:
      - {name: first_event_at, description: "The first event that is not after the clock."}
      - {name: is_production, description: "Whether its environment is outside lakeflow_non_production, as an unknown one is."}
      - {name: may_page, description: "Whether it is in production, and its tier is outside lakeflow_ticket_tiers."}
      - {name: tier_rank, description: "Lower for a higher tier: the top tier, then by number, then none. Null for another label."}
      - {name: paused_since, description: Null unless the job that schedules it is paused.}
      - {name: pause_text, description: A sentence that names that pause.}
      - {name: is_loading_history, description: "Whether its source's older events are still to load."}
      - {name: read_at, description: "When its system table was last read. Null for another source."}
      - {name: is_missing, description: "Whether a row promises runs of it, and nothing of its id or name has logged an event."}
      - {name: timezone, description: "The zone of its schedules. Null when the settings give an unknown one."}
      - {name: coverage, description: "{{ doc('lakeflow_coverage') }}"}
      - {name: observed_until, description: "{{ doc('lakeflow_observed_until') }}"}
      - {name: configured_heartbeat_seconds, description: "{{ doc('lakeflow_configured_heartbeat_seconds') }}"}
      - {name: declared_heartbeat_seconds, description: "{{ doc('lakeflow_declared_heartbeat_seconds') }}"}
      - {name: paired_gateway, description: "{{ doc('lakeflow_paired_gateway') }}"}

  - name: int_lakeflow__recoveries
    description: >
      One row per failed update that counts for health: when it was mended, and which of its pipeline's incidents it is
      in.
    columns:
      - {name: mended_at, description: "When it was mended, or the next failure of its crash loop took over. Null while neither."}
      - {name: recovery_seconds, description: "How long a continuous pipeline must stay up after it."}

  - name: int_lakeflow__refreshes
    description: >
      One row per planned refresh of a materialized view. Planning events are EVOLVING: their shape may change.

  - name: int_lakeflow__rhythms
    description: |
      One row per pipeline that runs regularly, and per table that does so among partial refreshes: how long it may go
      without. It looks at the unattended successes of its last lakeflow_history_days, and at least its last 10.

      The limit is never less than 1.25 times the longest gap, which allows for nights and weekends. Once two earlier weeks
      have had a success at the last one's time of the week, only the gaps after those count as the longest.

  - name: int_lakeflow__snapshots
    description: >
      One row per pipeline and table with a snapshot: how many attempts it took, and how far the last one has come. An
      attempt begins with an update, after a failure, or with a new snapshot timestamp. A replay of a finished one is none.
    columns:
      - {name: is_complete, description: Whether the last attempt got through.}
      - {name: follows_cdc, description: "Whether a gateway had long been capturing the table's changes when the last attempt began."}

  - name: int_lakeflow__table_hours
    description: >
      One row per pipeline, update, flow and hour that counts toward a table, with the table's name.

  - name: int_lakeflow__table_settings
    description: >
      One row per pipeline and table that a row of the settings names: its own promise and limits, and whether it is retired.

  - name: int_lakeflow__tables
    description: >
      One row per pipeline and table: its flows taken together, and its limits.
    columns:
      - {name: is_table, description: "False for a failing helper that serves no one table, which is listed only to raise its alert."}
      - {name: is_current, description: "False once it is no longer defined or ingested, or the settings retire it."}
      - {name: lagging_since, description: "The first of the readings that have all been over max_lag_seconds since. Null within it."}

  - name: int_lakeflow__track_records
    description: >
      One row per pipeline with an update that counts for health: its outcomes, and how long its updates take.
    columns:
      - {name: cancellations, description: "The updates that were cut short since its last success."}
      - {name: like_p95_seconds, description: "The p95 of the completed updates that are of the latest one's kind."}
      - {name: slowest_p95_seconds, description: "The p95 of its slowest kind of unattended update."}

  - name: int_lakeflow__updates
    description: >
      One row per update: when it ran, how it ended, and its place among the pipeline's updates.
    columns:
      - name: counts_for_health
        description: "False for a dry run, a maintenance run, an update dated after the clock, or one known only by its metrics."
      - {name: start_order, description: "Its place among all the pipeline's updates."}
      - {name: update_number, description: "Its place among those that count for health. Null for the others."}
      - {name: is_latest, description: "Whether it is the newest that counts for health."}
      - name: succeeded_at
        description: "When it completed or, if continuous, had run for lakeflow_steady_minutes. Null if neither."
      - {name: successes_so_far, description: "The successes up to and including this update."}
      - {name: started_by, description: "Its cause or, for a retry or a restart, that of the update it goes on with."}
      - {name: is_cut_short, description: "Whether it is triggered and unattended, and was canceled by no person and for no schema change."}
      - {name: lists_every_flow, description: "Whether a flow that its log lacks is no longer defined."}
      - {name: refresh_kind, description: "The same for updates of the same selection and kind of refresh."}

  - name: int_lakeflow__links
    description: "One row per pipeline: the address of its page, in two parts, so that an update's path can go between them."

  - name: int_lakeflow__priced_usage
    description: >
      One row per pipeline, update, SKU, start of usage and currency, at the effective list price.
      Off until both billing tables are named.

  - name: int_lakeflow__daily_costs
    description: >
      One row per billed pipeline, UTC day and currency: all its usage, at the effective list price.
      Off until both billing tables are named.
