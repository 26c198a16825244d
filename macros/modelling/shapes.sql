{# The structs and payloads of the event log, as shapes for parse_json. A field without a value is text. #}

{% macro origin_shape() %}
    {% set shape %}
        {cloud, region, org_id: bigint, user_id: bigint, pipeline_id, pipeline_type, pipeline_name, cluster_id,
        update_id, maintenance_id, table_id, table_name, flow_id, flow_name, batch_id: bigint, request_id,
        uc_resource_id, dataset_name, sink_name, catalog_name, schema_name, materialization_name, operation_id,
        flow_attempt_id, source_name, uc_table_id, ingestion_source_type, uc_parent_table_id}
    {% endset %}
    {{ return(fromyaml(shape)) }}
{% endmacro %}


{% macro sequence_shape() %}
    {{ return(fromyaml('{data_plane_id: {instance, seq_no: bigint}, control_plane_seq_no: bigint}')) }}
{% endmacro %}


{% macro error_shape() %}
    {% set shape %}
        fatal: boolean
        exceptions:
          - {class_name, message, stack: [{declaring_class, method_name, file_name, line_number: bigint}]}
    {% endset %}
    {{ return(fromyaml(shape)) }}
{% endmacro %}


{# Only what staging reads. Of a pipeline's configuration, which can hold secrets, that is the named keys alone. #}
{% macro details_shape() %}
    {% set shape %}
        create_update:
          {cause, full_refresh, full_refresh_selection: [string], validate_only, explore_only,
          runtime_version: {dbr_version},
          config: {catalog, schema, target, continuous, development, serverless,
            gateway_definition: {connection_name, gateway_storage_catalog},
            ingestion_definition: {ingestion_gateway_id},
            configuration: {pipelines.gateway.progressEventsEnabled,
              pipelines.gateway.progressEventEmitFrequencySeconds} } }
        runtime_details: {dbr_version, runtime_version: {dbr_version} }
        update_progress: {state}
        flow_progress:
          status:
          metrics:
            {num_output_rows, num_upserted_rows, num_deleted_rows, num_output_bytes, executor_time_ms,
            backlog_bytes, backlog_records, backlog_files, backlog_seconds}
          streaming_metrics: {discovery_latency_ms, batch_processing_time_ms, event_time: {max} }
          data_quality: {dropped_records, expectations: [{name, dataset, passed_records, failed_records}]}
        operation_progress:
          {type, status, progress_percent, estimated_completion_ms,
          cdc_snapshot: {target_table_name, table_name, snapshot_timestamp} }
        flow_definition: {output_dataset, output_sink, flow_type, input_datasets: [string]}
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
    {{ return(fromyaml(shape)) }}
{% endmacro %}
