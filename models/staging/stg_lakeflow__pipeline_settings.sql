-- One row per filled row of the seed pipeline_settings or of lakeflow_settings_table, typed.
-- A value that cannot be read is null, and a problem.
{{ config(materialized='table') }}
{% set seed = ref('sample_settings' if lakeflow_monitor.is_demo() else 'pipeline_settings') %}
{% set table = lakeflow_monitor.setting('settings_table') %}
{% set failure = lakeflow_monitor.reason_unreadable(table) if table and execute else none %}
{% set numbers = ['expected_interval_minutes', 'grace_minutes', 'heartbeat_seconds', 'max_dropped_share', 'max_lag_seconds',
    'anomaly_sensitivity'] %}
{% set columns = ['pipeline_id', 'pipeline_name', 'table_name', 'owner', 'tier', 'schedule', 'timezone', 'continuous', 'paired_gateway',
    'muted_until', 'retired', 'workspace_id', 'depends_on'] + numbers %}
{% set yes = "('true', 'yes', 'y', '1', 'x', 'wahr', 'vrai')" %}
{% set no = "('false', 'no', 'n', '0', 'falsch', 'faux')" %}

with seed_cells as (
    {{ lakeflow_monitor.seed_cells(seed, columns) }}
),

table_cells as (
    {{ lakeflow_monitor.text_cells(lakeflow_monitor.quoted_table(table) if table and execute and not failure else none, columns) }}
),

cells as (
    select
        *,
        false as is_from_table,
        cast(null as string) as failure
    from seed_cells
    union all
    select
        table_cells.*,
        true as is_from_table,
        reading.failure
    from (select {{ lakeflow_monitor.literal(failure) }} as failure) as reading
    left join table_cells on reading.failure is null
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
    where coalesce({{ columns | join(', ') }}, failure) is not null or not has_header
),

settings as (
    select distinct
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
        case
            when failure is not null then 'lakeflow_settings_table cannot be read, so only the seed applies. ' || failure
            when not has_header and is_from_table then 'lakeflow_settings_table has none of the columns of pipeline_settings.'
            when not has_header
                then
                    'No setting applies, since the first line of pipeline_settings.csv names none of its columns. '
                    || 'Remove any title above the header, and separate the cells with commas, not semicolons.'
            when pipeline_key is null then 'The row needs a pipeline_id or a pipeline_name.'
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
                        then 'timezone is ' || timezone || ', so no schedule applies. Write a name such as Europe/Berlin.'
                end,
                case
                    when
                        table_name is not null
                        and coalesce(owner, tier, continuous, heartbeat_seconds, paired_gateway, muted_until, retired, depends_on)
                        is not null
                        then 'A row for a table can only promise and limit. Move its other settings to a row without a table_name.'
                end,
                'These columns are not settings, and are ignored: ' || unknown_columns
            ), '')
        end as problem
    from typed_rows
)

select
    *,
    -- Of repeated rows, the one that hides the least applies.
    row_number() over (
        partition by lower(pipeline_key), workspace_id, table_pattern, is_from_table
        order by
            coalesce(is_retired, false) asc, muted_until asc nulls first, expected_interval_seconds asc nulls last,
            schedule asc nulls last, owner asc nulls last, tier asc nulls last, pipeline_key asc
    ) > 1 as is_repeat,
    dense_rank() over (
        order by
            is_pattern asc, length(pipeline_key) desc nulls last, pipeline_pattern asc nulls last,
            contains(table_name, '*') asc nulls first, length(table_name) desc nulls first, table_pattern asc nulls first,
            workspace_id asc nulls last, is_from_table desc
    ) as precedence
from settings
