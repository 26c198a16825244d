-- One row per pipeline and pipeline with tables downstream of its own: the nearest 30.
with readers as (
    select
        pipeline_id,
        downstream_pipeline_id,
        max(coalesce(downstream_pipeline_name, downstream_pipeline_id)) as downstream_pipeline,
        max(downstream_owner) as downstream_owner,
        min(steps) as steps,
        bool_and(is_assumed) as is_assumed,
        count(distinct downstream_table_name) as table_count,
        {{ lakeflow_monitor.join_distinct('downstream_table_name') }} as table_names,
        count(*) over (partition by pipeline_id) as reader_count
    from {{ ref('lakeflow_monitor', 'table_impact') }}
    group by pipeline_id, downstream_pipeline_id
)

select
    pipeline_id,
    downstream_pipeline_id,
    {{ lakeflow_monitor.shortened('downstream_pipeline', 200) }} as downstream_pipeline,
    downstream_owner,
    steps,
    is_assumed,
    table_count,
    {{ lakeflow_monitor.shortened('table_names', 200) }} as table_names,
    reader_count
from readers
qualify row_number() over (partition by pipeline_id order by steps asc, downstream_pipeline_id asc nulls last) <= 30
order by pipeline_id asc, steps asc, downstream_pipeline asc nulls last
