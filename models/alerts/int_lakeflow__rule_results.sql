-- One row per fault that may alert, less those that another fault of the same pipeline explains.
{{ config(materialized='table') }}

with faults as (
    select
        *,
        impairs = 'pipeline' as stops_pipeline,
        impairs = 'pipeline' and is_silence and may_follow_upstream as is_missed_run,
        cause_rank + case when severity = 'page' then 0 else 1000 end as precedence
    from {{ ref('int_lakeflow__faults') }}
    where may_alert
),

-- Of a pipeline's ranked faults, the first that stops it stands for those after it: pages first, and then by rank.
causes as (
    select * from faults
    qualify coalesce(precedence <= min(case when stops_pipeline then precedence end) over (partition by pipeline_id), true)
)

select
    -- A blind spot of the monitor stays the same alert, whichever pipelines it hides.
    md5(concat_ws('|', causes.rule, case when causes.impairs != 'monitor' then causes.pipeline_id end, causes.subject)) as alert_id,
    causes.rule,
    case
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
    causes.since,
    causes.reason,
    causes.observed_value,
    causes.threshold,
    causes.unit,
    causes.first_step,
    causes.stops_pipeline,
    causes.is_silence,
    causes.is_missed_run,
    causes.may_follow_upstream,
    pipelines.muted_until,
    pipelines.observed_until,
    pipelines.workspace_id,
    links.pipeline_url || coalesce('/updates/' || causes.update_id, '') || links.url_query as link,
    record.last_success_at,
    first_incidents.incident_id is not null as is_failure,
    first_incidents.wave_id,
    first_incidents.wave_started_at,
    last_incidents.error_text
from causes
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on causes.pipeline_id = pipelines.pipeline_id
left join {{ ref('int_lakeflow__track_records') }} as record on causes.pipeline_id = record.pipeline_id
left join {{ ref('int_lakeflow__links') }} as links on causes.pipeline_id = links.pipeline_id
left join {{ ref('int_lakeflow__incident_causes') }} as first_incidents on causes.subject = first_incidents.incident_id
left join {{ ref('int_lakeflow__incidents') }} as last_incidents
    on first_incidents.pipeline_id = last_incidents.pipeline_id and causes.update_id = last_incidents.cause_update_id
where pipelines.is_retired is not true
