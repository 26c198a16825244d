select
    pipeline_name,
    owner,
    changed_at as happened_at,
    table_name,
    change_type,
    description
from table_changes
where changed_at >= current_timestamp() - interval 30 days
order by changed_at desc, table_name asc, description asc
