-- Fails while a page is open, and only when asked for: dbt test --selector pager.
{{ config(tags=['lakeflow_pager']) }}

select * from {{ ref('alerts') }}
where severity = 'page' and {{ lakeflow_monitor.is_asked_for('pager') | lower }}
