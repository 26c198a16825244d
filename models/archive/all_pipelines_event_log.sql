-- One row per event, in the shape of event_log(). It has no join or window, so that it can be streamed.
{% set origin = lakeflow_monitor.origin_shape() %}
{% set origin_fields = {} %}
{% for name in origin %}
    {# The system table keeps these two outside origin. #}
    {% do origin_fields.update({name: name if name in ('pipeline_id', 'update_id') else 'origin_struct.' ~ name}) %}
{% endfor %}

with parsed as (
    select
        *,
        {{ lakeflow_monitor.parse_json('origin', origin) }} as origin_struct
    from {{ ref('event_archive') }}
)

select
    event_id as id,
    {{ lakeflow_monitor.parse_json('sequence', lakeflow_monitor.sequence_shape()) }} as sequence,
    {{ lakeflow_monitor.struct_of(origin_fields) }} as origin,
    event_at as timestamp,
    message,
    level,
    maturity_level,
    {{ lakeflow_monitor.parse_json('error', lakeflow_monitor.error_shape()) }} as error,
    details,
    event_type,
    coalesce(pipeline_name, pipeline_id) as _source_pipeline
from parsed
