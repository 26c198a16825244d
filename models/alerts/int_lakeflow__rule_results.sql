-- One row per fault that may alert, less those that another fault of the same pipeline explains.
{{ config(materialized='table') }}

with faults as (
    select
        *,
        impairs = 'pipeline' as stops_pipeline,
        impairs = 'pipeline' and is_silence and may_follow_upstream as is_missed_run,
        failure_key is not null and cause_rank is not null as is_ranked_failure,
        cause_rank + case when severity = 'page' then 0 else 1000 end as precedence
    from {{ ref('int_lakeflow__faults') }}
    where may_alert
),

-- Of a pipeline's ranked faults, the first that stops it stands for those after it: pages first, and then by rank.
causes as (
    select
        *,
        max(case when is_ranked_failure then reason end) over (partition by pipeline_id) as failure_reason,
        max(case when is_ranked_failure then first_step end) over (partition by pipeline_id) as failure_step
    from faults
    qualify coalesce(precedence <= min(case when stops_pipeline then precedence end) over (partition by pipeline_id), true)
)

select
    -- A blind spot of the monitor stays the same alert, whichever pipelines it hides.
    md5(concat_ws('|', causes.rule, case when causes.impairs != 'monitor' then causes.pipeline_id end, causes.subject)) as alert_id,
    causes.rule,
    case
        when not pipelines.may_page then 'ticket'
        -- A pipeline that its job runs once a month is silent for that long by design.
        when
            causes.is_missed_run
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
    pipelines.environment,
    causes.since,
    -- A silence that pages where the failure before it does not still tells of that failure, and has its first step.
    concat_ws(
        ' ',
        case when statuses.is_working then {{ lakeflow_monitor.with_full_stop('causes.reason') }} else causes.reason end,
        case when causes.is_silence and causes.stops_pipeline then causes.failure_reason end,
        statuses.work_text
    ) as reason,
    causes.observed_value,
    causes.threshold,
    causes.unit,
    coalesce(case when causes.is_silence and causes.stops_pipeline then causes.failure_step end, causes.first_step) as first_step,
    causes.stops_pipeline,
    causes.failure_key,
    causes.is_silence,
    causes.is_missed_run,
    causes.may_follow_upstream,
    pipelines.muted_until,
    pipelines.observed_until,
    pipelines.workspace_id,
    links.pipeline_url || coalesce('/updates/' || causes.update_id, '') || links.url_query as link
from causes
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on causes.pipeline_id = pipelines.pipeline_id
left join {{ ref('int_lakeflow__pipeline_status') }} as statuses on causes.pipeline_id = statuses.pipeline_id
left join {{ ref('int_lakeflow__links') }} as links on causes.pipeline_id = links.pipeline_id
where pipelines.is_retired is not true
