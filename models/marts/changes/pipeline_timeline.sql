-- One row per thing that happened to a pipeline, or that was done about it, in one order.
{{ config(grants=lakeflow_monitor.grants()) }}
{% set kinds = ['edit', 'change', 'stop', 'failure', 'ticket', 'page', 'acknowledgement', 'note', 'snooze', 'recovery', 'closing'] %}
{% set null_text = 'cast(null as string)' %}

with runs as (
    select
        pipeline_id,
        changed_at as event_at,
        case when change_type = 'edit' then 'edit' else 'change' end as kind,
        description,
        actor,
        table_name,
        update_id
    from {{ ref('int_lakeflow__changes') }}
    union all
    select
        pipeline_id,
        stop_requested_at as event_at,
        'stop' as kind,
        coalesce(stopped_by, 'Someone') || ' asked the pipeline to stop.' as description,
        stopped_by as actor,
        {{ null_text }} as table_name,
        nullif(update_key, '') as update_id
    from {{ ref('int_lakeflow__update_hours') }}
    where stop_requested_at is not null and not is_after_clock
    union all
    select
        updates.pipeline_id,
        updates.ended_at as event_at,
        'failure' as kind,
        case when updates.trigger_cause = 'RETRY_ON_FAILURE' then 'A retry failed' else 'An update failed' end
        || coalesce(' in flow ' || failures.failed_flow, '') || ': '
        || coalesce({{ lakeflow_monitor.describe_error('failures.error_message', 'failures.root_cause') }}, 'the log gives no reason.')
            as description,
        {{ null_text }} as actor,
        failures.failed_table as table_name,
        updates.update_id
    from {{ ref('int_lakeflow__updates') }} as updates
    left join {{ ref('int_lakeflow__failures') }} as failures
        on updates.pipeline_id = failures.pipeline_id and updates.update_id = failures.update_id
    where updates.counts_for_health and updates.outcome = 'FAILED'
    union all
    select
        pipeline_id,
        resolved_at as event_at,
        'recovery' as kind,
        'Recovered after ' || {{ lakeflow_monitor.duration_text(lakeflow_monitor.seconds_between('started_at', 'resolved_at')) }}
        || ' and ' || cast(attempts as string) || case when attempts = 1 then ' failed update.' else ' failed updates.' end as description,
        {{ null_text }} as actor,
        failed_table as table_name,
        {{ null_text }} as update_id
    from {{ ref('int_lakeflow__incidents') }}
    where resolved_at is not null
),

events as (
    select
        pipeline_id,
        event_at,
        kind,
        description,
        actor,
        table_name,
        update_id,
        {{ null_text }} as alert_id
    from runs
    union all
    select
        pipeline_id,
        event_at,
        kind,
        description,
        actor,
        table_name,
        {{ null_text }} as update_id,
        alert_id
    from {{ ref('int_lakeflow__responses') }}
    -- Openings under one lakeflow_as_of are milliseconds apart, and so a little ahead of the clock.
    where event_at < {{ lakeflow_monitor.add_seconds(lakeflow_monitor.wall_clock(), 1) }}
)

select
    events.pipeline_id,
    events.event_at,
    events.kind,
    events.description,
    events.actor,
    events.table_name,
    events.update_id,
    events.alert_id,
    pipelines.pipeline_name,
    pipelines.owner,
    cast(row_number() over (
        partition by events.pipeline_id
        order by
            events.event_at asc,
            case events.kind
                {%- for kind in kinds %}
                    when '{{ kind }}' then {{ loop.index }}
                {%- endfor %}
            end asc,
            events.description asc, events.update_id asc nulls first, events.alert_id asc nulls first
    ) as bigint) as event_number
from events
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on events.pipeline_id = pipelines.pipeline_id
