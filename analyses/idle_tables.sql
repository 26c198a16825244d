-- Tables that are alive and have no changes, the longest quiet first.
select
    pipeline_name,
    table_name,
    last_change_at,
    last_report_at
from {{ ref('table_progress') }}
where status = 'idle'
order by last_change_at asc nulls first, table_name asc
