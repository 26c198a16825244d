-- One row per update, table and expectation that reported counts.
{{ config(grants=lakeflow_monitor.grants()) }}

with counts as (
    select
        events.pipeline_id,
        events.update_id,
        events.flow_name,
        expectation.item.name as expectation_name,
        replace(coalesce(expectation.item.dataset, events.flow_name), '`', '') as dataset_name,
        {{ lakeflow_monitor.total(lakeflow_monitor.to_count('expectation.item.passed_records')) }} as passed_records,
        {{ lakeflow_monitor.total(lakeflow_monitor.to_count('expectation.item.failed_records')) }} as failed_records
    from {{ ref('stg_lakeflow__events') }} as events
    {{ lakeflow_monitor.explode('events.expectation_counts', 'expectation') }}
    where events.event_type = 'flow_progress' and expectation.item.name is not null
    group by 1, 2, 3, 4, 5
),

rules as (
    select distinct
        events.pipeline_id,
        events.update_id,
        events.defined_dataset as dataset_name,
        expectation.item.name as expectation_name,
        expectation.item.action
    from {{ ref('stg_lakeflow__events') }} as events
    {{ lakeflow_monitor.explode('events.expectation_rules', 'expectation') }}
    where events.event_type = 'dataset_definition'
),

counts_with_actions as (
    select
        counts.*,
        rules.action
    from counts
    left join rules
        on
            counts.pipeline_id = rules.pipeline_id
            and counts.update_id = rules.update_id
            and counts.expectation_name = rules.expectation_name
            and {{ lakeflow_monitor.bare_name('counts.dataset_name') }} = {{ lakeflow_monitor.bare_name('rules.dataset_name') }}
    qualify row_number() over (
        partition by counts.pipeline_id, counts.update_id, counts.flow_name, counts.expectation_name, counts.dataset_name
        order by counts.dataset_name = rules.dataset_name desc nulls last, rules.action asc nulls last
    ) = 1
),

totals as (
    select
        counts.pipeline_id,
        counts.update_id,
        coalesce(flows.table_name, counts.dataset_name) as table_name,
        counts.expectation_name,
        max(counts.action) as action,
        {{ lakeflow_monitor.total('coalesce(counts.passed_records, 0)') }} as passed_records,
        {{ lakeflow_monitor.total('coalesce(counts.failed_records, 0)') }} as failed_records,
        max(flows.last_report_at) as last_report_at
    from counts_with_actions as counts
    left join {{ ref('int_lakeflow__flow_runs') }} as flows
        on
            counts.pipeline_id = flows.pipeline_id
            and counts.update_id = flows.update_id
            and counts.flow_name = flows.flow_name
    left join {{ ref('int_lakeflow__update_facts') }} as updates
        on counts.pipeline_id = updates.pipeline_id and counts.update_id = updates.update_key
    where updates.is_dry_run is not true
    group by 1, 2, 3, 4
)

select
    totals.pipeline_id,
    totals.update_id,
    totals.table_name,
    totals.expectation_name,
    totals.action,
    totals.passed_records,
    totals.failed_records,
    {{ lakeflow_monitor.share('totals.failed_records', 'totals.passed_records + totals.failed_records') }} as failure_rate,
    totals.last_report_at,
    pipelines.pipeline_name,
    pipelines.owner
from totals
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on totals.pipeline_id = pipelines.pipeline_id
