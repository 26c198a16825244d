-- Warns of each row in settings_problems.
{{ config(severity='warn') }}

select * from {{ ref('lakeflow_monitor', 'settings_problems') }}
