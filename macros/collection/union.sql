{#
    What the docs site shows for event_archive: the select that collection runs in parts, over every source that can be
    read now. It is only ever shown, since one query may not call event_log() for two pipelines.
#}
{% macro archive_union() %}
    {% set clock = lakeflow_monitor.now_micros() %}
    {% set sources = lakeflow_monitor.plan_sources({}, clock, preview='docs') if lakeflow_monitor.has_sources() else [] %}
    {% set reads = lakeflow_monitor.reads_of_all(sources) %}
    {%- for source in sources if source.failure %}
-- Left out, since it cannot be read: {{ tojson(source.name) }}
    {%- endfor %}
    {%- if reads %}
-- Collection runs this in parts, from each source's last position, and adds the events that the archive lacks.
with events as (
    {{ lakeflow_monitor.normalised(reads) }}
)

select
    {{ lakeflow_monitor.archive_columns() | reject('eq', 'loaded_at') | join(',\n    ') }},
    {{ lakeflow_monitor.from_micros(lakeflow_monitor.micros('now()')) }} as loaded_at
from events
where
    reason is null
    {%- if lakeflow_monitor.setting('exclude_pipelines') %}
    and pipeline_id not in (select pipeline_id from events where reason is null and ({{ lakeflow_monitor.is_excluded() }}))
    {%- endif %}
qualify {{ lakeflow_monitor.copy_rank() }} = 1
    {%- else %}
-- No source in lakeflow_sources has anything to read.
{{ lakeflow_monitor.no_rows(lakeflow_monitor.archive_columns()) }}
    {%- endif %}
{% endmacro %}
