-- One row per condition that held when the monitor last built. The view alerts applies the wall clock to it.
{{ config(materialized='table') }}
{% set columns = 'rule, severity, pipeline_id, table_name, subject, update_id, since, reason, observed_value, threshold, '
    ~ 'unit, is_silence' %}
{% set workspace = lakeflow_monitor.setting('workspace_url') or (target.host if target.type == 'databricks' else none) %}
{% set site = ('' if '://' in workspace else 'https://') ~ workspace.rstrip('/') if workspace else none %}

with conditions as (
    {% for kind in ['pipeline', 'table', 'limit', 'ticket', 'source'] -%}
        select {{ columns }} from {{ ref('int_lakeflow__' ~ kind ~ '_alerts') }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

select
    md5(concat_ws(
        '|', conditions.rule, case when conditions.rule != 'source_unreadable' then conditions.pipeline_id end,
        conditions.subject
    )) as alert_id,
    conditions.rule,
    conditions.severity,
    conditions.pipeline_id,
    pipelines.pipeline_name,
    conditions.table_name,
    pipelines.owner,
    pipelines.tier,
    conditions.since,
    conditions.reason,
    conditions.observed_value,
    conditions.threshold,
    conditions.unit,
    conditions.is_silence,
    pipelines.muted_until,
    pipelines.observed_until,
    {{ lakeflow_monitor.literal(site) }} || '/pipelines/' || conditions.pipeline_id || coalesce('/updates/' || conditions.update_id, '')
        as link
from conditions
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on conditions.pipeline_id = pipelines.pipeline_id
where pipelines.is_retired is not true
