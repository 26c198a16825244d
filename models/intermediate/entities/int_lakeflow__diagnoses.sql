-- One row per error event, incident and failed table: the category of its error, and what to try first.
-- Read it for one `kind`. The engine then leaves out the others, and only `event` reads the whole history.
{% set path = '(://[^/\\s]+|[\\s:(\\x27"`])/[^/\\s][^\\s\\x27"`,]*' %}

with errors as (
    select
        'event' as kind,
        pipeline_id,
        event_id as subject,
        root_cause_class,
        lower(concat_ws(' ', root_cause_class, root_cause)) as cause_text,
        lower(concat_ws(' ', error_class, coalesce(error_message, message))) as outer_text
    from {{ ref('stg_lakeflow__events') }}
    where level in ('ERROR', 'WARN')
    union all
    select
        'incident' as kind,
        pipeline_id,
        incident_id as subject,
        root_cause_class,
        lower(concat_ws(' ', root_cause_class, root_cause)) as cause_text,
        lower(concat_ws(' ', error_class, error_message)) as outer_text
    from {{ ref('int_lakeflow__incidents') }}
    union all
    select
        'table' as kind,
        pipeline_id,
        table_name as subject,
        cast(null as string) as root_cause_class,
        '' as cause_text,
        lower(error_text) as outer_text
    from {{ ref('int_lakeflow__tables') }}
    where failed_at is not null
),

-- A path is no wording: a bucket that is down fails at a folder named checkpoint, or schema, like at any other.
errors_with_words as (
    select
        *,
        {{ lakeflow_monitor.regex_replace('cause_text', path, '$1') }} as cause_words,
        {{ lakeflow_monitor.regex_replace('outer_text', path, '$1') }} as outer_words
    from errors
),

categories as (
    select
        priority,
        pattern,
        category,
        first_step,
        contains(pattern, '/') as is_path
    from {{ ref('stg_lakeflow__error_categories') }}
    where pattern is not null and coalesce(category, first_step) is not null
)

select
    errors.kind,
    errors.pipeline_id,
    errors.subject,
    categories.category,
    case
        -- Such an error can quote whole schemas, whose columns match any pattern.
        when pipelines.is_gateway and {{ lakeflow_monitor.has_match("errors.cause_text || ' ' || errors.outer_text", 'full[ _]refresh') }}
            then
                'A full refresh loses any history that the source no longer has, so run it only for the tables that ask for it,'
                || ' from the ingestion pipeline.'
        else categories.first_step
    end as first_step
from errors_with_words as errors
left join {{ ref('int_lakeflow__pipelines') }} as pipelines on errors.pipeline_id = pipelines.pipeline_id
left join categories
    on contains(
        case
            when categories.is_path then errors.cause_text || ' ' || errors.outer_text
            else errors.cause_words || ' ' || errors.outer_words
        end,
        lower(categories.pattern)
    )
-- The root cause says more than the exceptions wrapped around it, and an error class such as [NO_ACCESS] more than its wording.
-- The name of an exception does not: a ConnectionException can be about an expired token.
qualify row_number() over (
    partition by errors.kind, errors.pipeline_id, errors.subject
    order by
        coalesce(contains(errors.root_cause_class, upper(categories.pattern)), false) desc,
        contains(case when categories.is_path then errors.cause_text else errors.cause_words end, lower(categories.pattern))
        desc nulls last,
        categories.priority asc nulls last,
        categories.pattern asc
) = 1
