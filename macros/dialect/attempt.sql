{#
    Runs a query that may fail, and gives {rows, failure, is_lasting}. With `into`, the rows are inserted there instead.
    A failure is lasting when asking for fewer rows cannot help, and is_refused when a grant can. Jinja cannot catch an
    error, so the engine must. Spark's handlers let through SQLSTATE class XX and plain Java errors, which fail the model.
#}
{% macro attempt(query, into=none) %}
    {{ return(adapter.dispatch('attempt', 'lakeflow_monitor')(query, into)) }}
{% endmacro %}

{# The script always gives a row, even for a query that finds none, so that silence cannot pass for success. #}
{% macro spark__attempt(query, into) %}
    {% if into %}
        {{ return(lakeflow_monitor.attempt_command('insert into ' ~ into ~ ' ' ~ query)) }}
    {% endif %}
    {% set answer %}
        select found.* from (select 1) as always
        left join (select *, true as lakeflow_is_found from ({{ query }}) as asked) as found on true
    {% endset %}
    {{ return(lakeflow_monitor.run_guarded(answer)) }}
{% endmacro %}

{#
    DuckDB has no handlers, but json_serialize_plan returns what planning would raise: a missing table, a broken view,
    a bad Parquet footer. An insert is not tried first, since its parts were.
#}
{% macro duckdb__attempt(query, into) %}
    {% if into %}
        {% do lakeflow_monitor.execute_write('insert into ' ~ into ~ ' ' ~ query) %}
        {{ return({'rows': [], 'failure': none, 'is_lasting': false}) }}
    {% endif %}
    {% set plan = lakeflow_monitor.fetch('select json_serialize_plan(' ~ lakeflow_monitor.literal(query) ~ ") ->> 'error_message' as message")[0] %}
    {# Some sound plans cannot be written out. They were planned all the same. #}
    {% if plan.message and not modules.re.search('(?i)(support|implement).* serializ|serializ.* not ', plan.message) %}
        {% set first_line = lakeflow_monitor.literal(plan.message.splitlines()[0]) %}
        {% set masked = lakeflow_monitor.fetch('select ' ~ lakeflow_monitor.mask_secrets(first_line) ~ ' as failure')[0] %}
        {{ return({'rows': [], 'failure': masked.failure, 'is_lasting': true}) }}
    {% endif %}
    {{ return({'rows': lakeflow_monitor.fetch(query), 'failure': none, 'is_lasting': false}) }}
{% endmacro %}


{# Spark and Databricks: attempt, for a statement whose rows are not wanted. #}
{% macro attempt_command(command) %}
    {{ return(lakeflow_monitor.run_guarded(command ~ '; select false as lakeflow_is_found')) }}
{% endmacro %}


{# What each likely SQLSTATE means to us. Spark cannot quote an error, so there this is all that a user sees. #}
{% macro lasting_causes() %}
    {{ return({
        '42P01': 'The table or view does not exist.',
        '42704': 'The catalog, schema or pipeline does not exist, or a column lacks a field.',
        '42K03': 'The path does not exist, or matches no file.',
        '42501': 'Permission is denied. event_log() serves only the pipeline\'s owner; a table needs SELECT.',
        '42703': 'A column is missing. For the pipeline_events table, use the key system_table.',
        '42883': 'This engine has no event_log() function. Publish the log as a table and use table.',
    }) }}
{% endmacro %}


{% macro run_guarded(statements) %}
    {% set causes = lakeflow_monitor.lasting_causes() %}
    {% set rows = lakeflow_monitor.fetch(adapter.dispatch('guarded_script', 'lakeflow_monitor')(statements, causes)) %}
    {% set row = rows[0] if rows else {} %}
    {% if 'lakeflow_is_found' in row %}
        {{ return({'rows': rows | selectattr('lakeflow_is_found') | list, 'failure': none, 'is_lasting': false}) }}
    {% elif 'lakeflow_state' not in row %}
        {{ return({'rows': [], 'is_lasting': true, 'failure': 'The script that reads it gave no answer. '
            ~ 'Use a SQL warehouse, or Runtime 16.3 or later.'}) }}
    {% endif %}
    {% set advice = 'The error was: ' ~ row.lakeflow_error.split() | join(' ') | truncate(500) if row.get('lakeflow_error')
        else none if row.lakeflow_state in causes else 'Query it by hand to see the error.' %}
    {% set failure = [causes.get(row.lakeflow_state, 'Reading it failed.'), advice] | select | join(' ') %}
    {{ return({'rows': [], 'failure': failure, 'is_lasting': row.lakeflow_state in causes, 'is_refused': row.lakeflow_state == '42501'}) }}
{% endmacro %}

{% macro default__guarded_script(statements, causes) %}
    begin
        {%- for state in causes %}
        declare exit handler for sqlstate '{{ state }}' select '{{ state }}' as lakeflow_state;
        {%- endfor %}
        declare exit handler for sqlexception select 'other' as lakeflow_state;
        {{ statements }};
    end
{% endmacro %}

{# The error is masked before it leaves the warehouse, since it may quote a connection string. #}
{% macro databricks__guarded_script(statements, causes) %}
    begin
        declare lakeflow_state string;
        declare lakeflow_error string;
        begin
            {%- for state in causes | list + ['other'] %}
            declare exit handler for {{ 'sqlexception' if loop.last else "sqlstate '" ~ state ~ "'" }}
                begin get diagnostics condition 1 lakeflow_error = message_text; set lakeflow_state = '{{ state }}'; end;
            {%- endfor %}
            {{ statements }};
        end;
        if lakeflow_state is not null then
            select
                lakeflow_state as lakeflow_state,
                {{ lakeflow_monitor.mask_secrets('left(lakeflow_error, 4000)') }} as lakeflow_error;
        end if;
    end
{% endmacro %}


{# Why the table of this dotted name cannot be read; none when it can. #}
{% macro reason_unreadable(name) %}
    {% if not lakeflow_monitor.name_parts(name) %}
        {{ return('Write its name as catalog.schema.table.') }}
    {% endif %}
    {% set one_row = 'select * from ' ~ lakeflow_monitor.quoted_table(name) ~ ' limit 1' %}
    {{ return(lakeflow_monitor.attempt('select count(*) as row_count from (' ~ one_row ~ ') as probe').failure) }}
{% endmacro %}
