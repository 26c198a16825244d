-- One row per pipeline, and one that says how the read went.
{{ lakeflow_monitor.inventory_reading('pipelines') }}
