-- One row per wave of failures: whom it hit, and its commonest error.
{{ config(materialized='ephemeral') }}

with members as (
    select
        failures.*,
        members.wave_id,
        members.storm_ends_at,
        count(*) over (partition by members.wave_id, failures.error_key) as like_count,
        2 * count(*) over (partition by members.wave_id, failures.first_step) > count(*) over (partition by members.wave_id)
            as has_majority_step
    from {{ ref('int_lakeflow__wave_members') }} as members
    inner join {{ ref('int_lakeflow__failure_causes') }} as failures
        on members.pipeline_id = failures.pipeline_id and members.failure_key = failures.failure_key
),

ranked_members as (
    select
        *,
        row_number() over (
            partition by wave_id order by error_text is null asc, like_count desc, started_at asc, pipeline_id asc, failure_key asc
        ) as row_rank
    from members
)

select
    wave_id,
    min(started_at) as started_at,
    max(last_failed_at) as last_failed_at,
    max(storm_ends_at) as storm_ends_at,
    count(distinct pipeline_id) as pipeline_count,
    {{ lakeflow_monitor.join_distinct('coalesce(pipeline_name, pipeline_id)') }} as pipeline_names,
    case when count(owner) = count(*) and min(lower(owner)) = max(lower(owner)) then min(owner) end as owner,
    {{ lakeflow_monitor.total('attempts') }} as attempts,
    coalesce(min(error_key) = max(error_key), true) as has_one_error,
    {%- for name in ('error_text', 'root_cause_class', 'root_cause', 'category') %}
        {{ lakeflow_monitor.min_by(name, 'row_rank') }} as {{ name }},
    {%- endfor %}
    -- The step for one error would mislead where most have failed with others.
    coalesce(
        min(first_step) filter (where has_majority_step),
        'Check what these pipelines share, such as a source or storage, and the status pages of Databricks and your cloud.'
        || ' Once one runs well again, rerun the others.'
    ) as first_step
from ranked_members
group by wave_id
