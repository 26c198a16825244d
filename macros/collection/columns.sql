{% macro archive_columns() %}
    {{ return({
        'event_id': 'string',
        'pipeline_id': 'string',
        'pipeline_name': 'string',
        'update_id': 'string',
        'flow_name': 'string',
        'event_at': 'timestamp',
        'level': 'string',
        'maturity_level': 'string',
        'event_type': 'string',
        'message': 'string',
        'origin': 'string',
        'sequence': 'string',
        'error': 'string',
        'details': 'string',
        'extra_columns': 'string',
        'source_name': 'string',
        'loaded_at': 'timestamp',
    }) }}
{% endmacro %}


{% macro reject_columns() %}
    {{ return({
        'reject_id': 'string',
        'source_name': 'string',
        'file_name': 'string',
        'reason': 'string',
        'raw_text': 'string',
        'loaded_at': 'timestamp',
    }) }}
{% endmacro %}


{# pipeline_ids and file_marks are lists, joined by line breaks. A new column goes last. #}
{% macro state_columns() %}
    {{ return({
        'source_name': 'string',
        'source_kind': 'string',
        'location': 'string',
        'found_by': 'string',
        'status': 'string',
        'reason': 'string',
        'status_since': 'timestamp',
        'collected_at': 'timestamp',
        'last_read_at': 'timestamp',
        'last_event_at': 'timestamp',
        'observed_until': 'timestamp',
        'swept_at': 'timestamp',
        'archive_loaded_at': 'timestamp',
        'signature': 'string',
        'fingerprint': 'string',
        'pipeline_ids': 'string',
        'file_marks': 'string',
        'history_read_to': 'timestamp',
        'slice_seconds': 'bigint',
        'history_paused_until': 'timestamp',
        'format': 'bigint',
        'longest_slice_seconds': 'bigint',
        'longest_slice_from': 'timestamp',
    }) }}
{% endmacro %}


{# The columns of a per-pipeline log, then the system table's own. Any other goes to extra_columns. #}
{% macro log_columns() %}
    {{ return(['id', 'sequence', 'origin', 'timestamp', 'message', 'level', 'maturity_level', 'error', 'details',
        'event_type', 'pipeline_event_id', 'event_time', 'pipeline_id', 'update_id']) }}
{% endmacro %}


{# The fields of origin that are also columns of the archive. #}
{% macro origin_columns() %}
    {{ return(['pipeline_id', 'pipeline_name', 'update_id', 'flow_name']) }}
{% endmacro %}


{# One of this package's models, without a ref, which --empty would turn into a subquery. #}
{% macro own_relation(name) %}
    {% set node = graph.nodes['model.lakeflow_monitor.' ~ name] %}
    {{ return(api.Relation.create(database=node.database, schema=node.schema, identifier=node.alias, type='table')) }}
{% endmacro %}
