-- One row per planned refresh of a materialized view. Planning events are EVOLVING: their shape may change.
with entries as (
    select
        events.pipeline_id,
        events.event_id,
        events.update_id,
        events.flow_name,
        events.event_at,
        entry.item.incrementalization_issues as issues,
        case
            when entry.item.is_chosen = 'true' then replace(entry.item.maintenance_type, 'MAINTENANCE_TYPE_', '')
        end as technique
    from {{ ref('stg_lakeflow__events') }} as events
    {{ lakeflow_monitor.explode('events.techniques', 'entry') }}
    where events.event_type = 'planning_information'
),

plans as (
    select
        pipeline_id,
        event_id,
        update_id,
        flow_name,
        event_at,
        min(technique) as technique
    from entries
    group by pipeline_id, event_id, update_id, flow_name, event_at
),

-- The issues sit on another entry than the chosen one.
reasons as (
    select
        entries.pipeline_id,
        entries.event_id,
        {{ lakeflow_monitor.join_distinct('issue.item.issue_type') }} as reason
    from entries
    {{ lakeflow_monitor.explode('entries.issues', 'issue') }}
    group by entries.pipeline_id, entries.event_id
)

select
    plans.pipeline_id,
    plans.event_id,
    plans.update_id,
    plans.flow_name,
    {{ lakeflow_monitor.full_name('plans.flow_name', 'pipelines.default_catalog', 'pipelines.default_schema') }} as table_name,
    plans.event_at as planned_at,
    plans.technique,
    plans.technique = 'COMPLETE_RECOMPUTE' as is_full_recompute,
    reasons.reason
from plans
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on plans.pipeline_id = pipelines.pipeline_id
left join reasons on plans.pipeline_id = reasons.pipeline_id and plans.event_id = reasons.event_id
left join {{ ref('int_lakeflow__update_facts') }} as updates
    on plans.pipeline_id = updates.pipeline_id and plans.update_id = updates.update_key
where updates.is_dry_run is not true
