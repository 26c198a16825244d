-- The sources that had brought events by the clock, each just read. After its last reading, a source is as it is today, or gone.
{% set clock = lakeflow_monitor.wall_clock() %}

with sources as (
    select * from {{ lakeflow_monitor.backtest_copy('int_lakeflow__collection_state') }}
),

pipelines as (
    select
        pipeline_id,
        max(event_at) as last_event_at
    from {{ ref('stg_lakeflow__events') }}
    group by pipeline_id
),

brought as (
    select
        sources.source_name,
        max(pipelines.last_event_at) as last_event_at,
        string_agg(pipelines.pipeline_id, chr(10)) as pipeline_ids
    from sources
    {{ lakeflow_monitor.explode("split(sources.pipeline_ids, chr(10))", 'listed') }}
    inner join pipelines on listed.item = pipelines.pipeline_id
    group by sources.source_name
)

select
    sources.source_name,
    sources.source_kind,
    sources.location,
    sources.found_by,
    case
        when {{ clock }} <= sources.observed_until then 'ok'
        when sources.status in ('ok', 'empty') then 'removed'
        else sources.status
    end as status,
    case when {{ clock }} > sources.observed_until then sources.reason end as reason,
    least(sources.status_since, {{ clock }}) as status_since,
    {{ clock }} as collected_at,
    least(sources.observed_until, {{ clock }}) as last_read_at,
    brought.last_event_at,
    least(sources.observed_until, {{ clock }}) as observed_until,
    {{ clock }} as swept_at,
    brought.pipeline_ids
from sources
inner join brought on sources.source_name = brought.source_name
