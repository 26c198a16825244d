-- One row per event, with every field that a model uses in a typed column. Each event's JSON is parsed here, once.
{{ config(materialized='incremental', incremental_strategy='append', on_schema_change='append_new_columns') }}
{# The fields to read, as YAML. Of a pipeline's configuration, which can hold secrets, that is the named keys alone. #}
{% set fields %}
    sequence: {data_plane_id: {seq_no}, control_plane_seq_no}
    origin:
      {org_id, pipeline_type, flow_id, request_id, maintenance_id, test_case_id, table_name, dataset_name, catalog_name, schema_name}
    extra_columns: {workspace_id, truncation}
    error: {exceptions: [{class_name, error_class, message}]}
    details:
      create_update:
        {cause, full_refresh, full_refresh_selection: [string], refresh_selection: [string], validate_only, explore_only,
        test_only, rewind_spec, runtime_version: {dbr_version},
        config: {catalog, schema, target, continuous, development, serverless,
          gateway_definition: {connection_name, gateway_storage_catalog},
          ingestion_definition: {ingestion_gateway_id},
          configuration: {pipelines.gateway.progressEventsEnabled, pipelines.gateway.progressEventEmitFrequencySeconds} } }
      runtime_details: {dbr_version, runtime_version: {dbr_version} }
      update_progress: {state, cancellation_cause}
      flow_progress:
        status:
        metrics:
          {num_output_rows, num_upserted_rows, num_deleted_rows, num_output_bytes, executor_time_ms,
          backlog_bytes, backlog_records, backlog_files, backlog_seconds}
        streaming_metrics: {discovery_latency_ms, batch_processing_time_ms, event_time: {max} }
        data_quality: {dropped_records, expectations: [{name, dataset, passed_records, failed_records}]}
      operation_progress:
        {type, status, progress_percent, estimated_completion_ms,
        cdc_snapshot: {target_table_name, table_name, snapshot_timestamp, snapshot_reason} }
      flow_definition:
        {output_dataset, output_sink, flow_type, input_datasets: [string], explain_text,
        schema: [{name, path: [string], data_type}]}
      dataset_definition: {dataset_type, expectations: [{name, action}]}
      planning_information:
        technique_information: [{maintenance_type, is_chosen, incrementalization_issues: [{issue_type}]}]
      user_action: {action, user_name}
      deprecation: {message}
      hook_progress: {name, hook_name, status, state}
      autoscale: {status, requested_num_executors}
      cluster_resources:
        {avg_task_slot_utilization, avg_num_queued_tasks, num_executors,
        task_slot_metrics: {avg_task_slot_utilization, avg_num_queued_tasks, num_executors} }
{% endset %}
{% set shapes = fromyaml(fields) %}
{% set bracketed = '^ *\\[([A-Za-z][A-Za-z0-9_.:]*)\\]' %}
{# A class is a name. Whatever follows the name is free text, and is left out. #}
{% set class_name = '^([\\w.$ -]+)' %}
{# Most messages only give a name and its state. They are spared the work of masking. #}
{% set only_a_state = '^(?:Flow|Dataset|Update) [\\w.`\\x27-]+ (?:is|has|defined as) [A-Z_]+[.]$' %}
{# A column or an expectation as a line: its name, a tab, and its type or action. #}
{% set part_line %}
    translate({{ lakeflow_monitor.mask_secrets("coalesce(item.name, '')") }}, chr(9) || chr(10), '  ')
    || chr(9) || coalesce({{ lakeflow_monitor.regex_group('item.value', '^([\\w<>(),:.` -]+)') }}, '')
{% endset %}
{% set column_path = "coalesce(nullif(" ~ lakeflow_monitor.join_items('item.path', "'.'") ~ ", ''), item.name)" %}

with parsed_events as (
    select
        event_id,
        pipeline_id,
        pipeline_name,
        update_id,
        flow_name,
        event_at,
        loaded_at,
        event_type,
        message,
        upper(trim(level)) as level,
        upper(nullif(trim(maturity_level), '')) as maturity_level,
        coalesce(details not in ('', 'null', '{}'), false) as has_details,
        coalesce(not {{ lakeflow_monitor.is_json('details') }}, false) as has_damaged_details,
        {{ lakeflow_monitor.parse_json('sequence', shapes.sequence) }} as seq,
        {{ lakeflow_monitor.parse_json('origin', shapes.origin) }} as src,
        {{ lakeflow_monitor.parse_json('extra_columns', shapes.extra_columns) }} as extras,
        {{ lakeflow_monitor.parse_json('error', shapes.error) }} as err,
        {{ lakeflow_monitor.parse_json('details', shapes.details) }} as payload
    from {{ ref('lakeflow_monitor', 'event_archive') }}
    {% if is_incremental() %}
        {% set staged_until %}
            select coalesce(max(staged.loaded_at), {{ lakeflow_monitor.from_micros(0) }}) from {{ this }} as staged
        {% endset %}
        where loaded_at > {{ lakeflow_monitor.time_bound(staged_until) }}
    {% endif %}
),

events_with_sections as (
    select
        *,
        payload.create_update as created,
        payload.create_update.config as spec,
        payload.flow_progress as flow,
        payload.cluster_resources as slots,
        case when payload.operation_progress.type = 'CDC_SNAPSHOT' then payload.operation_progress end as snap,
        replace(coalesce(src.table_name, src.dataset_name), '`', '') as origin_name,
        {{ lakeflow_monitor.item_at('err.exceptions', 1) }} as exception_first,
        {{ lakeflow_monitor.item_at('err.exceptions', -1) }} as exception_last,
        coalesce(event_type in ('flow_definition', 'dataset_definition'), false)
        and not coalesce({{ lakeflow_monitor.has_match('extras.truncation', '[\\[:] *"') }}, false) as is_whole_definition,
        case
            when not is_whole_definition then null
            when event_type = 'flow_definition'
                then {{ lakeflow_monitor.map_items('payload.flow_definition.schema',
                    lakeflow_monitor.struct_of({'name': column_path, 'value': 'item.data_type'})) }}
            else {{ lakeflow_monitor.map_items('payload.dataset_definition.expectations',
                lakeflow_monitor.struct_of({'name': 'item.name', 'value': 'item.action'})) }}
        end as parts,
        case when is_whole_definition then payload.flow_definition.explain_text end as plan_text
    from parsed_events
),

events_with_names as (
    select
        *,
        replace(coalesce(snap.cdc_snapshot.target_table_name, snap.cdc_snapshot.table_name), '`', '') as snapshot_table,
        case
            -- Older logs name a dataset only in the message.
            when event_type = 'dataset_definition'
                then coalesce(origin_name, replace({{ lakeflow_monitor.regex_group('message', "'([^']+)'") }}, '`', ''))
        end as defined_dataset,
        -- Databricks' SDK and CLI drop the details. The level and the message still tell a failure, and what mends it.
        case
            when has_details then null
            when level = 'ERROR' then 'FAILED'
            when {{ lakeflow_monitor.has_match('message', '^(Update|Flow) .* is RUNNING') }} then 'RUNNING'
            when {{ lakeflow_monitor.has_match('message', '^Update .* is COMPLETED') }} then 'COMPLETED'
        end as told_state,
        case
            when level = 'METRICS' then null
            when {{ lakeflow_monitor.has_match('message', only_a_state) }} then message
            else {{ lakeflow_monitor.mask_secrets('message') }}
        end as masked_message,
        {{ lakeflow_monitor.mask_secrets('exception_first.message') }} as first_message,
        {{ lakeflow_monitor.mask_secrets('exception_last.message') }} as last_message,
        -- No event has both, and each use of the macro makes the query much longer.
        {{ lakeflow_monitor.mask_secrets('coalesce(payload.deprecation.message, payload.update_progress.cancellation_cause)') }}
            as details_text,
        {{ lakeflow_monitor.regex_group('exception_first.class_name', class_name) }} as first_class,
        {{ lakeflow_monitor.regex_group('exception_last.class_name', class_name) }} as last_class,
        {{ lakeflow_monitor.map_items('parts', part_line) }} as part_lines,
        {{ lakeflow_monitor.plan_hash('plan_text') }} as plan_hash
    from events_with_sections
),

events_with_definitions as (
    select
        *,
        coalesce(
            {{ lakeflow_monitor.join_sorted('part_lines', 'chr(10)') }},
            -- A dataset without expectations lists none, whereas a flow always has columns.
            case when is_whole_definition and payload.dataset_definition.dataset_type is not null then '' end
        ) as defined_parts
    from events_with_names
)

select
    event_id,
    pipeline_id,
    update_id,
    -- A merge cannot match on null.
    coalesce(update_id, '') as update_key,
    event_at,
    {{ lakeflow_monitor.utc_hour('event_at') }} as event_hour,
    loaded_at,
    event_type,
    level,
    has_damaged_details,
    has_details,
    pipeline_name,
    coalesce(extras.workspace_id, src.org_id) as workspace_id,
    src.request_id,
    src.maintenance_id,
    src.flow_id,
    -- The placeholder looks like a table, and is no flow.
    coalesce(
        nullif(replace(flow_name, '`', ''), 'pipelines.flowTimeMetrics.missingFlowName'),
        snapshot_table || '_snapshot_flow'
    ) as flow_name,
    coalesce({{ lakeflow_monitor.full_name('origin_name', 'src.catalog_name', 'src.schema_name') }}, snapshot_table) as origin_table,
    coalesce(maturity_level, 'STABLE') = 'STABLE' as is_stable,
    coalesce(snap is not null or {{ lakeflow_monitor.has_suffix("replace(flow_name, '`', '')", '_snapshot_flow') }}, false) as is_snapshot,
    coalesce(cast(try_cast(seq.data_plane_id.seq_no as decimal(18, 0)) as bigint), -1) as seq_no,
    coalesce(cast(try_cast(seq.control_plane_seq_no as decimal(18, 0)) as bigint), -1) as control_seq_no,
    masked_message as message,

    coalesce(
        {{ lakeflow_monitor.regex_group('exception_first.error_class', class_name) }},
        {{ lakeflow_monitor.regex_group('first_message', bracketed) }},
        first_class
    ) as error_class,
    coalesce(first_message, first_class) as error_message,
    coalesce(
        {{ lakeflow_monitor.regex_group('exception_last.error_class', class_name) }},
        {{ lakeflow_monitor.regex_group('last_message', bracketed) }},
        last_class
    ) as root_cause_class,
    coalesce({{ lakeflow_monitor.error_line('last_message') }}, last_class) as root_cause,

    coalesce(payload.update_progress.state, case when event_type = 'update_progress' then told_state end) as update_state,
    case when payload.deprecation.message is null then details_text end as cancellation_cause,
    payload.user_action.action as user_action,
    payload.user_action.user_name,
    created.cause as trigger_cause,
    try_cast(created.full_refresh as boolean) as is_full_refresh,
    {{ lakeflow_monitor.item_at('created.full_refresh_selection', 1) }} is not null as has_full_refresh_selection,
    nullif(concat_ws(
        '; ',
        {{ lakeflow_monitor.join_sorted('created.refresh_selection') }},
        'in full: ' || {{ lakeflow_monitor.join_sorted('created.full_refresh_selection') }}
    ), '') as selected_tables,
    try_cast(created.validate_only as boolean) as is_validate_only,
    try_cast(created.explore_only as boolean) as is_explore_only,
    -- That create_update repeats the request's test_only is unconfirmed, so a test's own events count too.
    coalesce(
        try_cast(created.test_only as boolean) or event_type in ('test_case_progress', 'test_run_summary') or src.test_case_id != '',
        false
    ) as is_test_only,
    -- An object without a field asks for nothing.
    coalesce(contains(created.rewind_spec, ':'), false) as is_rewind,
    coalesce(
        created.runtime_version.dbr_version,
        payload.runtime_details.runtime_version.dbr_version,
        payload.runtime_details.dbr_version
    ) as dbr_version,
    spec is not null as has_config,
    try_cast(spec.continuous as boolean) as is_continuous,
    try_cast(spec.development as boolean) as is_development,
    try_cast(spec.serverless as boolean) as is_serverless,
    coalesce(src.pipeline_type = 'INGESTION_GATEWAY' or spec.gateway_definition is not null, false) as is_gateway,
    coalesce(src.pipeline_type = 'MANAGED_INGESTION' or spec.ingestion_definition is not null, false) as is_ingestion,
    nullif(spec.catalog, '') as default_catalog,
    nullif(coalesce(spec.schema, spec.target), '') as default_schema,
    spec.ingestion_definition.ingestion_gateway_id as gateway_id,
    try_cast(spec.configuration['pipelines.gateway.progressEventsEnabled'] as boolean) as has_progress_events,
    {{ lakeflow_monitor.to_count("spec.configuration['pipelines.gateway.progressEventEmitFrequencySeconds']") }}
        as configured_heartbeat_seconds,

    coalesce(flow.status, case when event_type = 'flow_progress' then told_state end) as flow_status,
    {{ lakeflow_monitor.to_count('flow.metrics.num_output_rows') }} as rows_output,
    {{ lakeflow_monitor.to_count('flow.metrics.num_upserted_rows') }} as rows_upserted,
    {{ lakeflow_monitor.to_count('flow.metrics.num_deleted_rows') }} as rows_deleted,
    {{ lakeflow_monitor.to_count('flow.data_quality.dropped_records') }} as rows_dropped,
    {{ lakeflow_monitor.to_count('flow.metrics.num_output_bytes') }} as bytes_output,
    {{ lakeflow_monitor.to_count('flow.metrics.executor_time_ms') }} as executor_ms,
    {{ lakeflow_monitor.to_count('flow.metrics.backlog_bytes') }} as backlog_bytes,
    {{ lakeflow_monitor.to_count('flow.metrics.backlog_records') }} as backlog_records,
    {{ lakeflow_monitor.to_count('flow.metrics.backlog_files') }} as backlog_files,
    {{ lakeflow_monitor.to_number('flow.metrics.backlog_seconds') }} as backlog_seconds,
    {{ lakeflow_monitor.to_number('flow.streaming_metrics.discovery_latency_ms') }} / 1000 as latency_seconds,
    {{ lakeflow_monitor.to_number('flow.streaming_metrics.batch_processing_time_ms') }} / 1000 as batch_seconds,
    {{ lakeflow_monitor.to_timestamp('flow.streaming_metrics.event_time.max') }} as source_changed_at,
    flow.data_quality.expectations as expectation_counts,

    snap.status as snapshot_status,
    snap.cdc_snapshot.snapshot_reason = 'NEW_TABLE' as is_new_table,
    {{ lakeflow_monitor.to_number('snap.progress_percent') }} as snapshot_percent,
    {{ lakeflow_monitor.to_number('snap.estimated_completion_ms') }} / 1000 as snapshot_seconds_left,
    {{ lakeflow_monitor.from_micros(lakeflow_monitor.to_count('snap.cdc_snapshot.snapshot_timestamp') ~ ' * 1000') }} as snapshot_taken_at,

    replace(coalesce(payload.flow_definition.output_dataset, payload.flow_definition.output_sink), '`', '')
        as output_dataset,
    payload.flow_definition.flow_type,
    payload.flow_definition.input_datasets,
    defined_dataset,
    payload.dataset_definition.dataset_type,
    payload.dataset_definition.expectations as expectation_rules,
    defined_parts,
    plan_hash,
    case
        when coalesce(defined_parts, plan_hash) is not null
            then left(md5(concat_ws(
                '|', event_type, flow_name, src.catalog_name, src.schema_name, origin_name, defined_dataset,
                payload.flow_definition.output_dataset, payload.flow_definition.output_sink, defined_parts, plan_hash
            )), 12)
    end as definition_key,
    payload.planning_information.technique_information as techniques,
    {{ lakeflow_monitor.any_item('payload.planning_information.technique_information',
        "item.is_chosen = 'true' and item.maintenance_type = 'MAINTENANCE_TYPE_NO_OP'") }} as is_no_op,

    case when payload.deprecation.message is not null then details_text end as deprecation,
    coalesce(payload.hook_progress.hook_name, payload.hook_progress.name) as hook_name,
    coalesce(payload.hook_progress.state, payload.hook_progress.status) as hook_status,
    payload.autoscale.status as autoscale_status,
    {{ lakeflow_monitor.to_count('payload.autoscale.requested_num_executors') }} as requested_executors,
    {{ lakeflow_monitor.to_count('coalesce(slots.num_executors, slots.task_slot_metrics.num_executors)') }} as executors,
    {{ lakeflow_monitor.to_number('coalesce(slots.avg_task_slot_utilization, slots.task_slot_metrics.avg_task_slot_utilization)') }}
        as slot_utilisation,
    {{ lakeflow_monitor.to_number('coalesce(slots.avg_num_queued_tasks, slots.task_slot_metrics.avg_num_queued_tasks)') }}
        as queued_tasks
from events_with_definitions
