{# A condition that a fault can explain one whose pipeline waits for it. Both are aliases of int_lakeflow__identified_faults. #}
{% macro can_explain(cause, effect, link) -%}
    {{ cause }}.is_told and {{ cause }}.fault_number < {{ effect }}.fault_number
    -- What still went well after this fault began is not its cause.
    and least({{ cause }}.since, {{ cause }}.last_good_at) <= {{ effect }}.since
    and {{ lakeflow_monitor.was_waiting(cause, effect) }}
    and case {{ link }}
        -- A failure explains the silence after it.
        when 'itself' then case
            when {{ effect }}.stops_pipeline then {{ effect }}.is_silence and {{ cause }}.failure_key is not null
            else {{ effect }}.may_follow_upstream and {{ cause }}.stops_pipeline
        end
        -- A job that has stopped at one pipeline, or is paused, does not start the others.
        when 'job' then
            {{ cause }}.stops_pipeline and {{ effect }}.is_missed_run and not {{ effect }}.is_live
            and coalesce({{ effect }}.last_success_at <= {{ cause }}.since, true)
        -- A run that has been tried since a gateway's table broke waits for that table.
        when 'gateway' then
            {{ effect }}.may_follow_upstream and ({{ cause }}.failure_key is not null or {{ cause }}.is_silence)
            and case
                when {{ effect }}.stops_pipeline then {{ effect }}.is_live or {{ effect }}.last_started_at >= {{ cause }}.since
                else {{ lakeflow_monitor.bare_name(cause ~ '.table_name') }} = {{ lakeflow_monitor.bare_name(effect ~ '.table_name') }}
            end
        else {{ cause }}.stops_pipeline and {{ effect }}.may_follow_upstream and not ({{ effect }}.is_missed_run and {{ effect }}.is_paused)
    end
{%- endmacro %}


{# A condition that the effect's pipeline has not gone on running without the cause's. #}
{% macro was_waiting(cause, effect) -%}
    (not {{ effect }}.is_missed_run or coalesce({{ lakeflow_monitor.seconds_between(cause ~ '.since', effect ~ '.last_success_at') }} <= 3600, true))
{%- endmacro %}


{# The id that an outage is first given, from that of its wave of incidents. #}
{% macro outage_id(wave_id) -%}
    md5('outage|' || {{ wave_id }})
{%- endmacro %}
