-- One row per outage that paged, with the failures that it stood for.
{{ config(grants=lakeflow_monitor.grants()) }}

with pages as (
    select
        alert_id,
        min(since) as since,
        cast(max(observed_value) as bigint) as pipeline_count,
        min(affected) as pipeline_names
    from {{ ref('int_lakeflow__alert_log') }}
    where rule = 'outage' and paged_at is not null
    group by alert_id
),

waves as (
    select
        *,
        {{ lakeflow_monitor.outage_id('wave_id') }} as outage_id
    from {{ ref('int_lakeflow__waves') }}
)

select
    pages.alert_id as outage_id,
    waves.root_cause_class as error_class,
    pages.since as started_at,
    waves.last_failed_at as last_error_at,
    coalesce(waves.pipeline_count, pages.pipeline_count) as pipeline_count,
    waves.attempts as error_count,
    coalesce(waves.pipeline_names, pages.pipeline_names) as pipeline_names,
    case when waves.wave_id is not null then coalesce(waves.category, 'other') end as category,
    waves.root_cause
from pages
-- An outage keeps its id when a late failure or a new error changes that of its wave.
left join waves on pages.alert_id = waves.outage_id or pages.since = waves.started_at
qualify row_number() over (partition by pages.alert_id order by pages.alert_id = waves.outage_id desc, waves.outage_id asc) = 1
