-- Warns of each unreadable source, so that it counts in the build's summary. source_status has the reason.
{{ config(severity='warn') }}

select * from {{ ref('lakeflow_monitor', 'source_status') }}
where status = 'unreadable'
