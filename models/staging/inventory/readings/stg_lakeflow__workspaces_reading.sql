-- One row per workspace, and one that says how the read went.
{{ lakeflow_monitor.inventory_reading('workspaces') }}
