{#
    How a rollup stays cheap. Each new event becomes a row in the rollup's own shape, the stored rows of the same keys
    join them, and one `group by` folds both. So a rollup may use only aggregates that can be applied to their own
    results: sum, min, max, bool_or and largest_items. The write is atomic, so no event is folded twice.
#}

{% macro is_increment() %}
    {% do lakeflow_monitor.require_materialization('lakeflow_increment') %}
    {{ return(execute and model.resource_type == 'model'
        and load_cached_relation(this) is not none and not should_full_refresh()) }}
{% endmacro %}


{# A condition for the rows loaded since this model last ran. The bound is a constant, which lets Delta skip files. #}
{% macro is_newly_loaded() -%}
    {%- set newest = lakeflow_monitor.newest_load(this) if lakeflow_monitor.is_increment() else none -%}
    {{ 'true' if newest is none else 'loaded_at > ' ~ lakeflow_monitor.from_micros(newest) }}
{%- endmacro %}


{# The new rows and the stored rows of their keys. Both must list their columns in the same order. #}
{% macro with_stored_rows(new_rows) -%}
    select * from {{ new_rows }}
    {%- if lakeflow_monitor.is_increment() %}
    union all
    select stored.* from {{ this }} as stored
    where exists (select 1 from {{ new_rows }} where {{ lakeflow_monitor.same_key('stored', new_rows) }})
    {%- endif %}
{%- endmacro %}


{% macro same_key(left, right) -%}
    {%- for column in config.get('meta').key -%}
        {{ left }}.{{ column }} = {{ right }}.{{ column }}{{ ' and ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{#
    Columns of one event in a struct that sorts in event order: max() of it is the latest event, and min() the first.
    Null unless the condition holds, which by default is that the first column has a value.
#}
{% macro stamped(columns, condition=none) -%}
    {%- set fields = {'event_at': 'event_at', 'seq_no': 'seq_no', 'control_seq_no': 'control_seq_no',
        'event_id': 'event_id'} -%}
    {%- for column in columns %}{% do fields.update({column: column}) %}{% endfor -%}
    case when {{ condition or columns[0] ~ ' is not null' }} then {{ lakeflow_monitor.struct_of(fields) }} end
{%- endmacro %}
