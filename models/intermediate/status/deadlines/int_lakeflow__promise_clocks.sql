-- One row per promise: when it was last kept, and whether it is judged.
{{ config(materialized='table') }}

with promises as (
    select
        promises.pipeline_id,
        coalesce(promises.table_name, '') as table_key,
        promises.schedule,
        promises.timezone,
        promises.in_force_since,
        pipelines.observed_until,
        pipelines.first_event_at,
        case
            when promises.kind = 'silence' and promises.table_name is null then statuses.last_report_at
            when promises.kind = 'silence' then tables.last_report_at
            when promises.table_name is null then record.last_success_at
            else tables.last_refreshed_at
        end as last_kept_at,
        -- A table's own rhythm matters only where the pipeline goes on without it.
        statuses.is_watched and statuses.missing_signal is null and (
            promises.kind != 'inferred' or promises.table_name is null or tables.last_refreshed_at < record.last_success_started_at
        ) as is_judged
    from {{ ref('int_lakeflow__promises') }} as promises
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on promises.pipeline_id = pipelines.pipeline_id
    inner join {{ ref('int_lakeflow__pipeline_status') }} as statuses on promises.pipeline_id = statuses.pipeline_id
    left join {{ ref('int_lakeflow__track_records') }} as record on promises.pipeline_id = record.pipeline_id
    left join {{ ref('int_lakeflow__tables') }} as tables
        on promises.pipeline_id = tables.pipeline_id and promises.table_name = tables.table_name
    where promises.kind is not null and (promises.table_name is null or tables.is_current)
)

select
    pipeline_id,
    table_key,
    schedule,
    timezone,
    in_force_since,
    observed_until,
    is_judged,
    last_kept_at,
    -- Nothing was due before a job had its trigger.
    greatest(coalesce(last_kept_at, first_event_at), in_force_since) as kept_at
from promises
