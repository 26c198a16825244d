-- One row per error or warning, with what kind it is and what to try first.
{{ config(materialized='ephemeral') }}

with events as (
    select
        *,
        lower(concat_ws(' ', root_cause_class, root_cause)) as cause_text,
        lower(concat_ws(' ', error_class, coalesce(error_message, message))) as outer_text
    from {{ ref('stg_lakeflow__events') }}
    where level in ('ERROR', 'WARN')
),

categories as (
    {{ lakeflow_monitor.error_categories() }}
)

select
    events.pipeline_id,
    pipelines.pipeline_name,
    events.event_id,
    events.update_id,
    events.flow_name,
    events.event_at,
    events.level,
    events.event_type,
    events.is_stable,
    events.message,
    events.error_class,
    events.error_message,
    events.root_cause_class,
    events.root_cause,
    -- These classes say nothing of the cause.
    {{ lakeflow_monitor.bare_name('events.root_cause_class') }} in (
        'exception', 'python_exception', 'pythonexception', 'py4jjavaerror', 'runtimeerror', 'runtimeexception', 'sparkexception',
        'stream_failed'
    ) as has_generic_class,
    coalesce(categories.category, 'other') as category,
    categories.first_step,
    pipelines.owner
from events
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on events.pipeline_id = pipelines.pipeline_id
left join categories
    on contains(events.cause_text || ' ' || events.outer_text, lower(categories.pattern))
qualify row_number() over (partition by events.pipeline_id, events.event_id order by {{ lakeflow_monitor.category_order('events') }}) = 1
