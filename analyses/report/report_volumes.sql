-- Each pipeline's last 35 days of volume, for 12 of its tables: those with an alert, those last unusual, and then the largest.
with days as (
    select *
    from {{ ref('lakeflow_monitor', 'table_volumes') }}
    qualify dense_rank() over (partition by pipeline_id order by event_date desc) <= 35
),

alerted_tables as (
    select distinct
        pipeline_id,
        table_name
    from {{ ref('lakeflow_monitor', 'alerts') }}
),

ranked_tables as (
    select
        days.pipeline_id,
        days.table_name,
        row_number() over (
            partition by days.pipeline_id
            order by
                count(alerted_tables.table_name) > 0 desc,
                max(case when days.is_outside then days.event_date end) desc nulls last,
                max(days.rows_affected) desc nulls last,
                days.table_name asc
        ) as table_rank
    from days
    left join alerted_tables on days.pipeline_id = alerted_tables.pipeline_id and days.table_name = alerted_tables.table_name
    group by days.pipeline_id, days.table_name
)

select
    days.pipeline_id,
    days.table_name,
    cast(days.event_date as string) as day,
    days.rows_affected as row_count,
    days.usual_rows,
    days.low_rows,
    days.high_rows,
    days.is_full_refresh,
    case when days.is_outside then 'outside' when not days.is_outside then 'usual' else 'not judged' end as verdict
from days
inner join ranked_tables on days.pipeline_id = ranked_tables.pipeline_id and days.table_name = ranked_tables.table_name
where ranked_tables.table_rank <= 12
order by days.pipeline_id, ranked_tables.table_rank, days.event_date
