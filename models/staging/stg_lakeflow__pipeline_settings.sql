-- One row per filled row of the seed pipeline_settings, typed. A value that cannot be read is null, and a problem.
{% set seed = ref('sample_settings' if lakeflow_monitor.is_demo() else 'pipeline_settings') %}
{% set numbers = ['expected_interval_minutes', 'heartbeat_seconds', 'max_dropped_share', 'max_lag_seconds'] %}
{% set yes = "('true', 'yes', 'y', '1', 'x', 'wahr', 'vrai')" %}
{% set no = "('false', 'no', 'n', '0', 'falsch', 'faux')" %}

with cells as (
    {{ lakeflow_monitor.seed_cells(seed, ['pipeline_id', 'pipeline_name', 'owner', 'tier', 'paired_gateway', 'muted_until',
        'retired'] + numbers) }}
),

typed_rows as (
    select
        *,
        {% for name in numbers -%}
            {{ lakeflow_monitor.spreadsheet_number(name) }} as {{ name }}_value,
        {% endfor -%}
        {{ lakeflow_monitor.spreadsheet_time('muted_until') }} as muted_until_value
    from cells
    where coalesce(pipeline_id, pipeline_name, owner, tier, expected_interval_minutes) is not null or not has_header
)

select distinct
    pipeline_name,
    owner,
    regexp_replace(tier, '[.]0+$', '') as tier,
    paired_gateway,
    muted_until_value as muted_until,
    max_lag_seconds_value as max_lag_seconds,
    coalesce(pipeline_id, pipeline_name) as pipeline_key,
    nullif(expected_interval_minutes_value, 0) * 60 as expected_interval_seconds,
    nullif(cast(floor(heartbeat_seconds_value) as bigint), 0) as heartbeat_seconds,
    case when max_dropped_share_value <= 1 then max_dropped_share_value end as max_dropped_share,
    coalesce(lower(retired) in {{ yes }}, false) as is_retired,
    case
        when not has_header
            then
                'No setting applies, since the first line of pipeline_settings.csv names none of its columns. '
                || 'Remove any title above the header, and separate the cells with commas, not semicolons.'
        when pipeline_id is null and pipeline_name is null then 'The row needs a pipeline_id or a pipeline_name.'
        when muted_until is not null and muted_until_value is null
            then 'muted_until is ' || muted_until || ', which is unclear. Write it as 2026-03-01 12:00.'
        {% for name in numbers -%}
            when {{ name }} is not null and {{ name }}_value is null
                then '{{ name }} is ' || {{ name }} || '. Write a plain number, without a unit or thousands separator.'
        {% endfor -%}
        when max_dropped_share_value > 1 then 'max_dropped_share is over 1. Write a share, such as 0.05 or 5%.'
        when lower(retired) not in {{ yes }} and lower(retired) not in {{ no }}
            then 'retired is ' || retired || '. Write true or false.'
        when unknown_columns is not null then 'These columns are not settings, and are ignored: ' || unknown_columns
    end as problem
from typed_rows
