-- Plans the collection, and gives each source to a reader: see macros/collection/readers.sql.
{{ lakeflow_monitor.log_reader(after=ref('int_lakeflow__collection_state')) }}
