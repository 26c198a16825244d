-- One row per row of the seed error_categories, with what is wrong with it.
{{ config(materialized='ephemeral') }}

with category_cells as (
    {{ lakeflow_monitor.seed_cells('error_categories') }}
),

typed_rows as (
    select
        *,
        case when left(priority, 1) = '-' then -1 else 1 end
        * {{ lakeflow_monitor.spreadsheet_number(lakeflow_monitor.regex_replace('priority', '^-', '')) }} as priority_value
    from category_cells
    where coalesce(priority, pattern, category, first_step, reading_problem) is not null
)

select
    priority_value as priority,
    pattern,
    category,
    first_step,
    line_number,
    coalesce(
        reading_problem,
        'error_categories.csv' || coalesce(', line ' || cast(line_number as string), '') || ': ' || case
            when pattern is null then 'The row has no pattern, so it matches no error. Give it one.'
            when coalesce(category, first_step) is null then 'The row has no category and no first_step. Give it one.'
            when priority is not null and priority_value is null
                then 'priority is ' || priority || ', so the row comes last. Write a plain number, without a thousands separator.'
        end
    ) as problem
from typed_rows
