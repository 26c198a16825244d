-- One row per pipeline and flow, a view's included: its newest definition.
{{ config(materialized='table') }}

with definitions as (
    select
        facts.pipeline_id,
        facts.flow_key,
        facts.is_view,
        facts.flow_type,
        facts.output_dataset,
        facts.input_datasets,
        updates.update_id,
        updates.start_order,
        coalesce(updates.counts_for_health, false) as counts_for_health,
        coalesce(updates.running_at is not null or updates.outcome = 'COMPLETED', false) as has_run
    from {{ ref('int_lakeflow__flow_facts') }} as facts
    left join {{ ref('int_lakeflow__updates') }} as updates
        on facts.pipeline_id = updates.pipeline_id and facts.update_key = updates.update_id
    -- A unit test writes to tables of its own.
    where facts.defined_at is not null and not facts.is_after_clock and updates.is_test_only is not true
),

-- A partial refresh may define only some flows, so each flow has its own newest definition. A validation, or an update
-- that never got to run, has written nothing by its definitions, so those serve only for want of others.
newest as (
    select * from definitions
    qualify row_number() over (
        partition by pipeline_id, flow_key order by counts_for_health desc, has_run desc, start_order desc nulls last
    ) = 1
)

select
    pipeline_id,
    flow_key,
    update_id,
    is_view,
    flow_type,
    output_dataset,
    input_datasets,
    counts_for_health,
    rank() over (partition by pipeline_id order by counts_for_health desc, has_run desc, start_order desc nulls last) = 1
        as is_from_newest_update
from newest
