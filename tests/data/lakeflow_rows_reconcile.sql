-- Rows affected agree, per pipeline, between each layer and the next: events, hours, flows, updates and tables.
{% set affected = 'coalesce(rows_output, 0) + coalesce(rows_upserted, 0) + coalesce(rows_deleted, 0)' %}
{% set pairs = {
    'events to hours': [
        (ref('stg_lakeflow__events'), affected, lakeflow_monitor.in_touched_hours('event_at')),
        (ref('int_lakeflow__flow_hours'), affected, lakeflow_monitor.in_touched_hours('event_hour')),
    ],
    'hours to flows': [
        (ref('int_lakeflow__flow_hours'), affected, 'true'),
        (ref('int_lakeflow__flow_facts'), affected, 'true'),
    ],
    'flows to events_summary': [
        (ref('int_lakeflow__flow_facts'), affected, "update_key != ''"),
        (ref('events_summary'), 'total_rows_affected', 'true'),
    ],
    'flows to table_progress': [
        (ref('int_lakeflow__flow_runs'), affected, 'table_name is not null and is_counted'),
        (ref('table_progress'), affected, 'true'),
    ],
} %}

with sides as (
    {% for step, (upstream, downstream) in pairs.items() %}
        {% for (relation, amount, condition), sign in [(upstream, 1), (downstream, -1)] %}
            select
                '{{ step }}' as step,
                pipeline_id,
                {{ sign }} * ({{ amount }}) as row_count
            from {{ relation }}
            where {{ condition }}
            {% if not loop.last %}union all{% endif %}
        {% endfor %}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

select
    step,
    pipeline_id,
    sum(row_count) as difference
from sides
group by step, pipeline_id
having sum(row_count) != 0
