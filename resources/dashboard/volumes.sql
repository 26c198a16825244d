select
    pipeline_name,
    owner,
    table_name,
    event_date as happened_at,
    rows_affected,
    usual_rows,
    low_rows,
    high_rows,
    case is_outside when true then 'outside' when false then 'usual' else 'not judged' end as verdict
from table_volumes
where event_date >= cast(current_timestamp() - interval 30 days as date)
order by is_outside desc nulls last, event_date desc
