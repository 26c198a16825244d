-- One row each time an alert opens. Each build merges in the rows that it opens, sees again or closes.
{{ config(
    materialized='incremental',
    incremental_strategy='merge',
    unique_key=['alert_id', 'recorded_at'],
    on_schema_change='append_new_columns',
    full_refresh=false,
) }}
{% do lakeflow_monitor.require_materialization('incremental') %}

with conditions as (
    select
        {%- for name in lakeflow_monitor.alert_columns() %}
            conditions.{{ name }},
        {%- endfor %}
        conditions.muted_until,
        cast(null as string) as model_name,
        conditions.stops_pipeline,
        evidence.events_until,
        coalesce(evidence.settings_digest, '{{ lakeflow_monitor.sources_digest() }}') as settings_digest
    from {{ ref('int_lakeflow__alert_conditions') }} as conditions
    left join {{ ref('int_lakeflow__evidence') }} as evidence on conditions.pipeline_id = evidence.pipeline_id
    -- A part of a build may find above it what a build that was dated ahead has left.
    where
        {{ lakeflow_monitor.is_whole_build() | lower }}
        or coalesce(conditions.observed_until <= {{ lakeflow_monitor.wall_clock() }}, true)
),

endings as (
    select * from {{ ref('int_lakeflow__alert_endings') }}
),

-- The user's own rules are read after every model. With any of those, a build has not finished until then.
{{ lakeflow_monitor.alert_log_changes(
    ref('lakeflow_monitor', 'alert_snoozes'), ref('int_lakeflow__collection_state'), is_last=not lakeflow_monitor.setting('extra_alerts')
) }}
