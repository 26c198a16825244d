-- One row per table that one pipeline wrote and another read, and one that says how the read went.
{{ lakeflow_monitor.inventory_reading('lineage') }}
