-- A model's rows as JSON, which carries nested columns through any driver. With a page, only its events.
with copied as (
    select * from {{ lakeflow_monitor.own_relation(model_name) if model_name is defined else ref('alert_snoozes') }}
    {% if first_micros is defined %}
        where event_at between {{ lakeflow_monitor.from_micros(first_micros) }} and {{ lakeflow_monitor.from_micros(last_micros) }}
    {% endif %}
)

select {{ lakeflow_monitor.row_json('copied') }} as row_json from copied
