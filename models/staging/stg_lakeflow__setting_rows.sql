-- One row per filled row that the seed pipeline_settings or lakeflow_settings_table holds now, typed.
-- A value that cannot be read is null, and a problem.
-- A table, since Spark runs out of memory inferring constraints when the next model's filters are pushed into these expressions.
{{ config(materialized='table') }}
{% set layout = lakeflow_monitor.sheet_layout('pipeline_settings') %}
{% set numbers = ['expected_interval_minutes', 'grace_minutes', 'heartbeat_seconds', 'max_dropped_share', 'max_lag_seconds',
    'anomaly_sensitivity'] %}
{% set yes = "('true', 'yes', 'y', '1', 'x', 'wahr', 'vrai')" %}
{% set no = "('false', 'no', 'n', '0', 'falsch', 'faux')" %}

with seed_cells as (
    {{ lakeflow_monitor.seed_cells('sample_settings' if lakeflow_monitor.is_demo() else 'pipeline_settings') }}
),

table_cells as (
    {{ lakeflow_monitor.named_table_cells('settings_table', layout) }}
),

cells as (
    select
        *,
        false as is_from_table
    from seed_cells
    union all
    select
        *,
        true as is_from_table
    from table_cells
),

typed_rows as (
    select
        *,
        coalesce(pipeline_id, pipeline_name) as pipeline_key,
        {% for name in numbers -%}
            {{ lakeflow_monitor.spreadsheet_number(name) }} as {{ name }}_value,
        {% endfor -%}
        {{ lakeflow_monitor.spreadsheet_time('muted_until') }} as muted_until_value,
        case when lower(retired) in {{ yes }} then true when lower(retired) in {{ no }} then false end as is_retired,
        case when lower(continuous) in {{ yes }} then true when lower(continuous) in {{ no }} then false end as is_continuous,
        -- An unknown zone is '', so that no other row's zone stands in for it.
        case
            when upper(timezone) = 'UTC' then 'UTC'
            when {{ lakeflow_monitor.is_time_zone('timezone') }} then timezone
            when timezone is not null then ''
        end as timezone_value
    from cells
    where coalesce({{ layout.columns | join(', ') }}, refused_text) is not null
),

checked_rows as (
    select
        pipeline_key,
        pipeline_name,
        workspace_id,
        table_name,
        is_from_table,
        coalesce(contains(pipeline_key, '*'), false) as is_pattern,
        {{ lakeflow_monitor.like_pattern('pipeline_key') }} as pipeline_pattern,
        {{ lakeflow_monitor.like_pattern("replace(table_name, '`', '')") }} as table_pattern,
        owner,
        regexp_replace(tier, '[.]0+$', '') as tier,
        environment,
        {{ lakeflow_monitor.regex_replace('schedule', '\\s+', ' ') }} as schedule,
        timezone_value as timezone,
        grace_minutes_value * 60 as grace_seconds,
        nullif(expected_interval_minutes_value, 0) * 60 as expected_interval_seconds,
        is_continuous,
        nullif(cast(floor(heartbeat_seconds_value) as bigint), 0) as heartbeat_seconds,
        paired_gateway,
        depends_on,
        muted_until_value as muted_until,
        is_retired,
        case when max_dropped_share_value <= 1 then max_dropped_share_value end as max_dropped_share,
        max_lag_seconds_value as max_lag_seconds,
        case
            when anomaly_sensitivity_value = 0 or anomaly_sensitivity_value between 0.1 and 10 then anomaly_sensitivity_value
        end as anomaly_sensitivity,
        line_number,
        refused_text,
        {% for name in numbers + ['continuous'] -%}
            {{ name }} is not null as fills_{{ name }},
        {% endfor -%}
        case
            when refused_text is not null then reading_problem
            when pipeline_key is null then concat_ws(' ', 'The row needs a pipeline_id or a pipeline_name.', reading_problem)
            else nullif(concat_ws(
                ' ',
                case
                    when muted_until_value is null
                        then 'muted_until is ' || muted_until || ', which is unclear. Write it as 2026-03-01 12:00.'
                end,
                {% for name in numbers -%}
                    case
                        when {{ name }}_value is null
                            then '{{ name }} is ' || {{ name }} || '. Write a plain number, without a unit or thousands separator.'
                    end,
                {% endfor -%}
                case when expected_interval_minutes_value = 0 then 'expected_interval_minutes is 0. Give more, or leave it empty.' end,
                case when heartbeat_seconds_value < 1 then 'heartbeat_seconds is under 1. Give more, or leave it empty.' end,
                case when max_dropped_share_value > 1 then 'max_dropped_share is over 1. Write a share, such as 0.05 or 5%.' end,
                case
                    when anomaly_sensitivity_value != 0 and anomaly_sensitivity_value not between 0.1 and 10
                        then 'anomaly_sensitivity is ' || anomaly_sensitivity || '. Give a number from 0.1 to 10, or 0 for none.'
                end,
                case
                    when contains(upper(workspace_id), 'E+')
                        then 'workspace_id is ' || workspace_id || ', which a spreadsheet has rounded. Format the column as text.'
                end,
                case when is_retired is null then 'retired is ' || retired || '. Write true or false.' end,
                case when is_continuous is null then 'continuous is ' || continuous || '. Write true or false.' end,
                case
                    when timezone_value = ''
                        then 'timezone is ' || timezone || ', which is unknown. Write a name such as Europe/Berlin.'
                end,
                case
                    when
                        table_name is not null
                        and coalesce(owner, tier, environment, continuous, heartbeat_seconds, paired_gateway, muted_until, depends_on)
                        is not null
                        then 'A row for a table can only promise, limit and retire. Move its other settings to a row without a table_name.'
                end,
                reading_problem
            ), '')
        end as problem
    from typed_rows
)

-- A row that is written twice counts once.
select
    pipeline_key,
    pipeline_name,
    workspace_id,
    table_name,
    is_from_table,
    is_pattern,
    pipeline_pattern,
    table_pattern,
    owner,
    tier,
    environment,
    schedule,
    paired_gateway,
    depends_on,
    muted_until,
    is_retired,
    timezone,
    grace_seconds,
    expected_interval_seconds,
    is_continuous,
    heartbeat_seconds,
    max_dropped_share,
    max_lag_seconds,
    anomaly_sensitivity,
    concat_ws(
        ' ',
        case when timezone = '' then 'timezone' end,
        case when fills_grace_minutes and grace_seconds is null then 'grace_seconds' end,
        case when fills_expected_interval_minutes and expected_interval_seconds is null then 'expected_interval_seconds' end,
        case when fills_continuous and is_continuous is null then 'is_continuous' end,
        case when fills_heartbeat_seconds and heartbeat_seconds is null then 'heartbeat_seconds' end,
        case when fills_max_dropped_share and max_dropped_share is null then 'max_dropped_share' end,
        case when fills_max_lag_seconds and max_lag_seconds is null then 'max_lag_seconds' end,
        case when fills_anomaly_sensitivity and anomaly_sensitivity is null then 'anomaly_sensitivity' end
    ) as unread_columns,
    problem,
    refused_text,
    min(line_number) as line_number
from checked_rows
group by all
