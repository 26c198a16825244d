-- Plans the collection, and gives each source to a reader: see macros/collection/readers.sql.
-- depends_on: {{ ref('int_lakeflow__inbox') }}
{{ lakeflow_monitor.log_reader(after=ref('int_lakeflow__collection_state')) }}
