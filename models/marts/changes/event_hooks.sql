-- One row per pipeline and event hook, with its latest status.
{{ config(grants=lakeflow_monitor.grants()) }}

with hooks as (
    select
        pipeline_id,
        hook_name,
        hook_status,
        update_id,
        event_at
    from {{ ref('stg_lakeflow__events') }}
    where event_type = 'hook_progress' and hook_name is not null and hook_status is not null
    qualify row_number() over (
        partition by pipeline_id, hook_name order by event_at desc, seq_no desc, control_seq_no desc, event_id desc
    ) = 1
)

select
    hooks.*,
    pipelines.pipeline_name,
    pipelines.owner
from hooks
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on hooks.pipeline_id = pipelines.pipeline_id
