-- One row per pipeline, job that has run it lately, and change of that job, and one that says how the read went.
{{ lakeflow_monitor.inventory_reading('jobs') }}
