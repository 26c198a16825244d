-- One row per fault that a rule has found, less those that another fault of the same pipeline explains.
{{ config(materialized='table') }}
{% set rules = [
    'monitor_stale', 'source_unreadable', 'update_failed', 'pipeline_down', 'gateway_down', 'stuck', 'overdue', 'updates_canceled',
    'overdue_inferred', 'table_overdue', 'table_stalled', 'table_failed', 'tables_broken', 'dropped_share', 'lag', 'error_spike',
    'snapshot_restarted', 'full_recompute', 'source_late', 'flapping', 'volume_anomaly', 'duration_anomaly', 'expectation_anomaly',
] %}
{% set columns = 'rule, severity, pipeline_id, table_name, subject, update_id, since, reason, '
    ~ 'observed_value, threshold, unit, is_silence' %}

with conditions as (
    {% for rule in rules %}
        select {{ columns }} from {{ ref('int_lakeflow__rule_' ~ rule) }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

conditions_with_ranks as (
    select
        *,
        case
            when rule = 'flapping' then 0
            when rule = 'update_failed' then 1
            when rule in ('pipeline_down', 'gateway_down') then 2
            when rule = 'stuck' then 3
            when rule = 'overdue' then 4
            when rule = 'updates_canceled' then 5
            when rule = 'overdue_inferred' then 6
        end as cause_rank
    from conditions
),

-- Of the ranked rules, a pipeline keeps the one that explains the most. That one stands for its overdue tables too.
causes as (
    select * from conditions_with_ranks
    qualify case
        when cause_rank is not null
            then row_number() over (partition by pipeline_id order by cause_rank is null asc, severity = 'page' desc, cause_rank asc) = 1
        when rule != 'table_overdue' then true
        when severity = 'page' then not bool_or(cause_rank is not null and severity = 'page') over (partition by pipeline_id)
        else not bool_or(cause_rank is not null) over (partition by pipeline_id)
    end
),

categories as (
    {{ lakeflow_monitor.error_categories() }}
),

-- A failed table has no incident, so its category comes from the error in its reason.
table_steps as (
    select
        tables.pipeline_id,
        tables.table_name,
        categories.first_step
    from {{ ref('int_lakeflow__table_status') }} as tables
    inner join categories on contains(lower(tables.status_reason), lower(categories.pattern))
    where tables.status = 'failed'
    qualify row_number() over (
        partition by tables.pipeline_id, tables.table_name
        order by try_cast(categories.priority as double) asc nulls last, categories.pattern asc
    ) = 1
)

select
    md5(concat_ws('|', causes.rule, case when causes.rule != 'source_unreadable' then causes.pipeline_id end, causes.subject)) as alert_id,
    causes.rule,
    case
        -- A pipeline that its job runs once a month is silent for that long by design.
        when
            causes.rule = 'overdue'
            and {{ lakeflow_monitor.seconds_between('causes.since', 'pipelines.observed_until') }}
            < {{ lakeflow_monitor.threshold('dormant_days') }} * 86400
            then causes.severity
        when pipelines.is_dormant then 'ticket'
        else causes.severity
    end as severity,
    causes.pipeline_id,
    pipelines.pipeline_name,
    causes.table_name,
    pipelines.owner,
    pipelines.tier,
    causes.since,
    causes.reason,
    cast(causes.observed_value as double) as observed_value,
    cast(causes.threshold as double) as threshold,
    causes.unit,
    causes.is_silence,
    pipelines.muted_until,
    pipelines.observed_until,
    pipelines.workspace_id,
    links.pipeline_url || coalesce('/updates/' || causes.update_id, '') || links.url_query as link,
    first_incidents.wave_id,
    first_incidents.wave_started_at,
    incidents.error_text,
    incidents.category,
    coalesce(incidents.first_step, table_steps.first_step) as first_step,
    pipelines.last_success_at,
    causes.cause_rank is not null or causes.rule = 'tables_broken' as stops_pipeline
from causes
left join {{ ref('int_lakeflow__pipeline_health') }} as pipelines on causes.pipeline_id = pipelines.pipeline_id
left join {{ ref('int_lakeflow__links') }} as links on causes.pipeline_id = links.pipeline_id
left join {{ ref('int_lakeflow__flapping') }} as flapping on causes.rule = 'flapping' and causes.pipeline_id = flapping.pipeline_id
left join {{ ref('int_lakeflow__incident_causes') }} as first_incidents on causes.subject = first_incidents.incident_id
left join {{ ref('int_lakeflow__incident_causes') }} as incidents
    on coalesce(flapping.last_incident_id, causes.subject) = incidents.incident_id
left join table_steps
    on causes.rule = 'table_failed' and causes.pipeline_id = table_steps.pipeline_id and causes.table_name = table_steps.table_name
where pipelines.is_retired is not true
