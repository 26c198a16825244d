-- One row per outage that paged, with the incidents that it stood for.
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
        {{ lakeflow_monitor.outage_id('causes.wave_id') }} as outage_id,
        min(causes.wave_started_at) as started_at,
        max(incidents.last_failed_at) as last_error_at,
        count(distinct incidents.pipeline_id) as pipeline_count,
        {{ lakeflow_monitor.total('incidents.attempts') }} as error_count,
        {{ lakeflow_monitor.join_distinct('coalesce(pipelines.pipeline_name, pipelines.pipeline_id)') }} as pipeline_names,
        min(incidents.root_cause_class) as error_class,
        coalesce(min(causes.category), 'other') as category,
        min(incidents.root_cause) as root_cause
    from {{ ref('int_lakeflow__incident_causes') }} as causes
    inner join {{ ref('int_lakeflow__incidents') }} as incidents on causes.incident_id = incidents.incident_id
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on causes.pipeline_id = pipelines.pipeline_id
    where causes.is_widespread
    group by causes.wave_id
)

select
    pages.alert_id as outage_id,
    waves.error_class,
    pages.since as started_at,
    waves.last_error_at,
    coalesce(waves.pipeline_count, pages.pipeline_count) as pipeline_count,
    waves.error_count,
    coalesce(waves.pipeline_names, pages.pipeline_names) as pipeline_names,
    waves.category,
    waves.root_cause
from pages
-- An outage keeps its id when a late failure or a new error changes that of its wave.
left join waves on pages.alert_id = waves.outage_id or pages.since = waves.started_at
qualify row_number() over (partition by pages.alert_id order by pages.alert_id = waves.outage_id desc, waves.outage_id asc) = 1
