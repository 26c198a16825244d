-- One row per event, in the shape of event_log(). It has no join or window, so that it can be streamed.
{{ config(grants=lakeflow_monitor.grants(is_masked=false)) }}
{% set fields %}
    origin:
      {cloud, region, org_id: bigint, user_id: bigint, pipeline_id, pipeline_type, pipeline_name, cluster_id,
      update_id, maintenance_id, table_id, table_name, flow_id, flow_name, batch_id: bigint, request_id,
      uc_resource_id, dataset_name, sink_name, catalog_name, schema_name, materialization_name, operation_id,
      flow_attempt_id, source_name, uc_table_id, ingestion_source_type, uc_parent_table_id}
    sequence: {data_plane_id: {instance, seq_no: bigint}, control_plane_seq_no: bigint}
    error:
      fatal: boolean
      exceptions:
        [{class_name, message, stack: [{declaring_class, method_name, file_name, line_number: bigint}], error_class, sql_state}]
{% endset %}
{% set shapes = fromyaml(fields) %}
{% set origin_fields = {} %}
{% for name in shapes.origin %}
    {# The system table keeps these two outside origin. #}
    {% do origin_fields.update({name: name if name in ('pipeline_id', 'update_id') else 'origin_struct.' ~ name}) %}
{% endfor %}

with events as (
    select
        *,
        {{ lakeflow_monitor.parse_json('origin', shapes.origin) }} as origin_struct
    from {{ ref('lakeflow_monitor', 'event_archive') }}
)

select
    event_id as id,
    {{ lakeflow_monitor.parse_json('sequence', shapes.sequence) }} as sequence,
    {{ lakeflow_monitor.struct_of(origin_fields) }} as origin,
    event_at as timestamp,
    message,
    level,
    maturity_level,
    {{ lakeflow_monitor.parse_json('error', shapes.error) }} as error,
    details,
    event_type,
    coalesce(pipeline_name, pipeline_id) as _source_pipeline
from events
