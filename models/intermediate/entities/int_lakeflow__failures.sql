-- One row per failed update, with its cause.
with failed_updates as (
    select * from {{ ref('int_lakeflow__update_facts') }}
    where outcome = 'FAILED' and update_key != ''
),

failed_flows as (
    select flows.*
    from {{ ref('int_lakeflow__flow_runs') }} as flows
    inner join failed_updates as updates
        on flows.pipeline_id = updates.pipeline_id and flows.update_key = updates.update_key
    where flows.status = 'FAILED' and flows.is_after_clock = updates.is_after_clock
),

inputs as (
    select
        flows.pipeline_id,
        flows.update_key,
        flows.flow_key,
        {{ lakeflow_monitor.bare_name("replace(dataset.item, '`', '')") }} as input_name
    from failed_flows as flows
    {{ lakeflow_monitor.explode('flows.known_inputs', 'dataset') }}
),

flows_with_failed_inputs as (
    select distinct
        inputs.pipeline_id,
        inputs.update_key,
        inputs.flow_key
    from inputs
    inner join failed_flows as upstream
        on
            inputs.pipeline_id = upstream.pipeline_id and inputs.update_key = upstream.update_key
            and inputs.input_name = {{ lakeflow_monitor.bare_name('upstream.table_name') }} and inputs.flow_key != upstream.flow_key
),

-- A flow that only failed with its input can be logged before the one that broke.
flows_to_blame as (
    select flows.*
    from failed_flows as flows
    left join flows_with_failed_inputs as victims
        on flows.pipeline_id = victims.pipeline_id and flows.update_key = victims.update_key and flows.flow_key = victims.flow_key
    qualify row_number() over (
        partition by flows.pipeline_id, flows.update_key
        order by flows.blames_upstream asc, victims.flow_key is not null asc, flows.failed_at asc nulls last, flows.flow_name asc nulls last
    ) = 1
),

skipped_flows as (
    select
        pipeline_id,
        update_key,
        {{ lakeflow_monitor.join_distinct('flow_key') }} as flow_names
    from {{ ref('int_lakeflow__flow_facts') }}
    where status = 'SKIPPED' and flow_key != '' and not is_view and not is_after_clock
    group by pipeline_id, update_key
)

-- The update's own error usually only says that a flow failed, so the flow's exception comes first.
select
    updates.pipeline_id,
    updates.update_key as update_id,
    case when flows.error_message is null then updates.logged_exception.error_class else flows.error_class end as error_class,
    coalesce(flows.error_message, updates.logged_exception.error_message, updates.last_message) as error_message,
    case
        when flows.error_message is null then updates.logged_exception.root_cause_class else flows.root_cause_class
    end as root_cause_class,
    case when flows.error_message is null then updates.logged_exception.root_cause else flows.root_cause end as root_cause,
    flows.flow_name as failed_flow,
    flows.table_name as failed_table,
    skipped_flows.flow_names as skipped_flows
from failed_updates as updates
left join flows_to_blame as flows on updates.pipeline_id = flows.pipeline_id and updates.update_key = flows.update_key
left join skipped_flows on updates.pipeline_id = skipped_flows.pipeline_id and updates.update_key = skipped_flows.update_key
