-- One row per pipeline and deprecated feature that it was warned of.
{{ config(grants=lakeflow_monitor.grants()) }}

with warnings as (
    select
        *,
        coalesce(deprecation, 'UNKNOWN') as feature
    from {{ ref('stg_lakeflow__events') }}
    where event_type = 'deprecation'
),

features as (
    select
        pipeline_id,
        feature as deprecation,
        message,
        count(*) over (partition by pipeline_id, feature) as warning_count,
        min(event_at) over (partition by pipeline_id, feature) as first_event_at,
        event_at as last_event_at
    from warnings
    qualify row_number() over (
        partition by pipeline_id, feature order by event_at desc, seq_no desc, control_seq_no desc, event_id desc
    ) = 1
)

select
    features.*,
    pipelines.pipeline_name,
    pipelines.owner
from features
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on features.pipeline_id = pipelines.pipeline_id
