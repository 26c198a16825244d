-- One row per pipeline, table and UTC day on which it ran: did it move about as many rows as it usually does?
{{ config(grants=lakeflow_monitor.grants()) }}

select
    ranges.pipeline_id,
    ranges.table_name,
    ranges.event_date,
    try_cast(ranges.figure as bigint) as rows_affected,
    try_cast(floor(ranges.usual_figure + 5e-1) as bigint) as usual_rows,
    -- Rounded first, since the last digits of a logarithm differ between engines.
    try_cast(ceil(round(ranges.low_figure, 3)) as bigint) as low_rows,
    try_cast(floor(round(ranges.high_figure, 3)) as bigint) as high_rows,
    ranges.side != 'within' as is_outside,
    ranges.refresh_kind != '' as is_full_refresh,
    ranges.is_sparse,
    pipelines.pipeline_name,
    pipelines.owner
from {{ ref('int_lakeflow__usual_ranges') }} as ranges
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on ranges.pipeline_id = pipelines.pipeline_id
where ranges.measure = 'volume' and ranges.days_ago <= {{ lakeflow_monitor.setting('anomaly_weeks') | int * 7 }}
