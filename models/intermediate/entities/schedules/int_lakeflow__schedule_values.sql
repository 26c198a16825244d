-- One row per schedule, field and value that the field allows. In a field of the date, a null value allows any.
{{ config(materialized='table') }}
{% set value = '([0-9]{1,4}|[A-Z]{3})' %}

with schedules_in_use as (
    select schedule from {{ ref('stg_lakeflow__pipeline_settings') }}
    union all
    select schedule from {{ ref('int_lakeflow__trigger_history') }}
),

expressions as (
    select distinct
        schedule,
        case
            when lower(schedule) = '@hourly' then '0 * * * *'
            when lower(schedule) in ('@daily', '@midnight') then '0 0 * * *'
            when lower(schedule) = '@weekly' then '0 0 * * 0'
            when lower(schedule) = '@monthly' then '0 0 1 * *'
            when lower(schedule) in ('@yearly', '@annually') then '0 0 1 1 *'
            else replace(upper(schedule), '?', '*')
        end as expression
    from schedules_in_use
    where schedule is not null
),

field_counts as (
    select
        *,
        length(expression) - length(replace(expression, ' ', '')) + 1 as field_count
    from expressions
),

-- Both forms become seven fields, from the second to the year.
schedules as (
    select
        schedule,
        field_count,
        field_count = 5 as is_cron,
        case when field_count = 5 then '0 ' else '' end || expression || ' *' as all_fields
    from field_counts
),

fields as (
    select
        schedules.*,
        kinds.field,
        kinds.highest,
        kinds.names,
        case when kinds.field = 'weekday' and schedules.is_cron then 0 else kinds.lowest end as lowest,
        kinds.highest - kinds.lowest + 1 as cycle_length,
        split_part(schedules.all_fields, ' ', kinds.place) as field_text,
        split_part(schedules.all_fields, ' ', 4) as day_text,
        split_part(schedules.all_fields, ' ', 6) as weekday_text
    from schedules
    cross join (
        values
        (1, 'second', 0, 59, ''),
        (2, 'minute', 0, 59, ''),
        (3, 'hour', 0, 23, ''),
        (4, 'day', 1, 31, ''),
        (5, 'month', 1, 12, 'JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC'),
        (6, 'weekday', 1, 7, 'SUN MON TUE WED THU FRI SAT'),
        (7, 'year', 1970, 2199, '')
    ) as kinds (place, field, lowest, highest, names)
),

terms as (
    select
        fields.*,
        -- Quartz calls Saturday the last day of the week.
        case when fields.field = 'weekday' and not fields.is_cron and term.item = 'L' then '7' else term.item end as term
    from fields
    {{ lakeflow_monitor.explode("split(fields.field_text, ',')", 'term') }}
),

term_parts as (
    select
        *,
        {{ lakeflow_monitor.has_match('term', '^([*]|' ~ value ~ '(-' ~ value ~ ')?)(/0*[1-9][0-9]{0,3})?$') }}
        or (field = 'day' and {{ lakeflow_monitor.has_match('term', '^(L(-[12]?[0-9]|-30)?W?|[0-9]{1,2}W)$') }})
        or (field = 'weekday' and {{ lakeflow_monitor.has_match('term', '^' ~ value ~ '(L|#[1-5])$') }}) as is_well_formed,
        field = 'day' and left(term, 1) = 'L' as is_from_end,
        {{ lakeflow_monitor.regex_group('term', '^' ~ value) }} as first_text,
        {{ lakeflow_monitor.regex_group('term', '-' ~ value) }} as last_text,
        greatest(try_cast({{ lakeflow_monitor.regex_group('term', '/([0-9]+)$') }} as int), 1) as step
    from terms
),

ranges as (
    select
        *,
        case
            when left(term, 1) = '*' or is_from_end then lowest
            else coalesce(try_cast(first_text as int), lowest + cast((nullif(instr(names, first_text), 0) - 1) / 4 as int))
        end as from_value,
        case
            when is_from_end then lowest
            when last_text is null and (left(term, 1) = '*' or contains(term, '/')) then highest
            else coalesce(
                try_cast(coalesce(last_text, first_text) as int),
                lowest + cast((nullif(instr(names, coalesce(last_text, first_text)), 0) - 1) / 4 as int)
            )
        end as to_value
    from term_parts
),

checked_ranges as (
    select
        *,
        term = '*' and field in ('day', 'month', 'weekday', 'year') as allows_any,
        min(case
            when field_count not between 5 and 7 then 'Write the five fields of cron, or the six or seven of Quartz.'
            when not coalesce(is_well_formed and from_value between lowest and highest and to_value between lowest and highest, false)
                then 'Its ' || field || ' is ' || field_text || '. Give values from ' || lowest || ' to ' || highest || '.'
            when not is_cron and day_text != '*' and weekday_text != '*' then 'In Quartz, the day or the weekday must be ?.'
        end) over (partition by schedule) as problem
    from ranges
),

-- A range such as 22-2 goes round the end.
spans as (
    select
        *,
        case
            when problem is not null or allows_any then 0
            when to_value < from_value then to_value - from_value + cycle_length
            else to_value - from_value
        end as span
    from checked_ranges
)

select distinct
    spans.schedule,
    spans.problem,
    spans.field,
    case
        when spans.problem is not null or spans.allows_any then null
        when spans.is_from_end then coalesce(try_cast(spans.last_text as int), 0)
        -- Sunday is 0, in either form.
        when spans.field = 'weekday' then (spans.from_value + offsets.item - spans.lowest) % 7
        else spans.lowest + (spans.from_value + offsets.item - spans.lowest) % spans.cycle_length
    end as value,
    spans.is_from_end,
    spans.field = 'day' and right(spans.term, 1) = 'W' as is_nearest_weekday,
    case
        when spans.field = 'weekday' and right(spans.term, 1) = 'L' then -1
        else try_cast({{ lakeflow_monitor.regex_group('spans.term', '#([1-5])$') }} as int)
    end as week_of_month,
    left(spans.day_text, 1) != '*' and left(spans.weekday_text, 1) != '*' as allows_either_day
from spans
{{ lakeflow_monitor.explode(lakeflow_monitor.numbers(0, 'spans.span'), 'offsets') }}
where offsets.item % spans.step = 0
