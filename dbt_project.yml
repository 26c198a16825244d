name: lakeflow_monitor
version: "1.0.0"
config-version: 2
require-dbt-version: [">=1.12.0", "<3.0.0"]
profile: lakeflow_monitor

# dbt parses every model before it runs one. With --vars '{lakeflow_custom_models: false}' it does not even read
# models/custom, so that nothing there can stop the monitor: .dbtignore hides that folder under the spelling `models/.`.
# A list of the other folders would not do, since dbt would then match none of them to its config below.
model-paths: [&models "{{ 'models' if var('lakeflow_custom_models', true) else 'models/.' }}"]
# The site's front page stays out of a project that installs the package.
docs-paths: [*models, "{{ 'docs/site' if target.profile_name == 'lakeflow_monitor' else 'macros' }}"]
test-paths: [tests/data]
clean-targets: [target, dbt_packages]

on-run-start:
  - "{{ lakeflow_monitor.check_settings() }}{{ lakeflow_monitor.make_way_for_users_seeds() }}"
# The users' rules come first, so that a grant that fails cannot hold them back.
on-run-end:
  - "{{ lakeflow_monitor.record_extra_alerts(results) }}"
  - "{{ lakeflow_monitor.grant_the_rest(results) }}"

flags:
  send_anonymous_usage_stats: false

# Name your logs here or with --vars. docs/reference.md has every key, and every other var.
# vars:
#   lakeflow_sources:
#     - table: prod.monitoring.orders_event_log
#   lakeflow_analysts: [data-analysts]
#   lakeflow_on_call: [data-on-call]

# The colours are those of the layers in the docs site's lineage. The site of a project that installs the package shows
# only the public models.
models:
  lakeflow_monitor:
    +materialized: view
    +file_format: delta
    # The parser of dbt 2 does not know all of DuckDB's SQL.
    +static_analysis: "off"
    +docs: {show: "{{ (target.profile_name == 'lakeflow_monitor') | as_bool }}"}
    archive:
      +docs: {node_color: "#5b6770"}
      # The public models' descriptions go to Databricks' catalog.
      all_pipelines_event_log: &public
        +docs: {show: true}
        +persist_docs:
          relation: &on_databricks "{{ (target.type == 'databricks') | as_bool }}"
          columns: *on_databricks
      event_archive: *public
      rejected_events: *public
      source_status: *public
      alert_snoozes: {+docs: {show: true}}
      alert_notes: {+docs: {show: true}}
    staging:
      +docs: {node_color: "#7a6a2f"}
      inventory:
        # A script cannot catch every refusal of a system table, and no page waits for one.
        readings:
          +materialized: table
          +on_error: continue
    intermediate:
      # Free Edition is reported to allow 100 tables and views in a schema, so these go to <schema>_inner. All can be rebuilt.
      # To stay in one schema, remove this line, or in a project that installs the package set it to null.
      +schema: "{{ ('inner' if target.type == 'databricks' else none) | as_native }}"
      rollups:
        +materialized: incremental
        +incremental_strategy: merge
        +on_schema_change: append_new_columns
        # Without deletion vectors a merge rewrites each file that holds a changed row, which is most of the table.
        +tblproperties: {delta.enableDeletionVectors: "true"}
        +docs: {node_color: "#a0601c"}
      entities:
        +docs: {node_color: "#3f6fb5"}
        # The anomalies only raise tickets, so no page waits for one of their models that has failed.
        days: &optional
          +on_error: continue
      status:
        +docs: {node_color: "#7b52ab"}
        anomalies:
          int_lakeflow__usual_ranges: *optional
          int_lakeflow__anomalies: *optional
    marts:
      <<: *public
      +docs: {node_color: "#2e8540", show: true}
    alerts:
      +docs: {node_color: "#b5373b"}
      alerts: *public
      alert_history: *public
      rules:
        +materialized: ephemeral

seeds:
  lakeflow_monitor:
    +file_format: delta
    # Where dbt's own loader serves, a file can then gain a column.
    +full_refresh: true

# On for this repository's own demo, and off in a project that installs the package.
unit_tests:
  lakeflow_monitor:
    +enabled: "{{ var('lakeflow_unit_tests', target.profile_name == 'lakeflow_monitor' and target.name == 'demo') | as_bool }}"
