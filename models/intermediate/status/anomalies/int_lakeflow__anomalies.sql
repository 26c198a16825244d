-- One row per open anomaly: the series of one pipeline and measure that left their range on one day, and are not back.
{{ config(materialized='table') }}

with days as (
    select
        *,
        -- The days that are out of range with no day back between them make one spell. A spell that goes on has the number 0.
        case side
            when 'high' then count(case when is_back_from_high then 1 end) over (partition by series order by days_ago)
            when 'low' then count(case when is_back_from_low then 1 end) over (partition by series order by days_ago)
        end as spell_number,
        -- More rows take longer, and rows that were dropped are missing.
        case
            when measure = 'duration' then bool_or(is_heavy) over (partition by pipeline_id, days_ago)
            when side = 'low' then bool_or(drops_rows and side = 'high') over (partition by pipeline_id, days_ago)
        end as is_explained
    from {{ ref('int_lakeflow__usual_ranges') }}
    where
        pipeline_id in (
            select strays.pipeline_id from {{ ref('int_lakeflow__usual_ranges') }} as strays
            inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on strays.pipeline_id = pipelines.pipeline_id
            where
                strays.side != 'within' and strays.days_ago <= 8
                and not pipelines.is_retired and pipelines.coverage in ('read', 'unreadable')
        )
),

days_outside as (
    select
        *,
        min(event_date) over (partition by series, side, spell_number) as first_date,
        min(last_at) over (partition by series, side, spell_number) as first_at,
        count(*) over (partition by series, side, spell_number) as day_count
    from days
    where side != 'within' and is_explained is not true
),

latest_days_outside as (
    select
        *,
        -- Spells that have ended count here, so that the ticket keeps its id while any of its series is out of range.
        -- A pipeline's durations have no table, and so share one ticket.
        min(concat_ws('|', table_name, expectation_name, side)) over (partition by measure, pipeline_id, side, first_date) as subject,
        -- From odds back to shares.
        case when measure = 'expectation' then failed_count / checked_count else figure end as seen,
        case when measure = 'expectation' then least(1, 1.01e0 * usual_figure / (1 + usual_figure)) else usual_figure end as usual,
        case
            when measure = 'expectation' then 1.01e0 * high_figure / (1 + high_figure)
            when side = 'high' then high_figure
            else low_figure
        end as crossed_limit
    from days_outside
    qualify
        spell_number = 0 and days_ago = min(days_ago) over (partition by series)
        -- Among a thousand tables, one strays a little every few days.
        and (day_count > 1 or is_far)
        -- A series that has ended, or is no longer judged, never comes back. A weekly one gets its week.
        and days_ago <= 8
),

findings as (
    select
        *,
        row_number() over (
            partition by measure, pipeline_id, subject
            order by first_at asc, table_name asc nulls last, expectation_name asc nulls last, refresh_kind asc
        ) as finding_number,
        case measure
            when 'volume'
                then
                    'Table ' || table_name || ' moved ' || {{ lakeflow_monitor.count_text('seen') }} || ' rows on '
                    || cast(event_date as string) || '; ' || {{ lakeflow_monitor.count_text('usual') }}
            when 'duration'
                then
                    'Updates took ' || {{ lakeflow_monitor.duration_text('seen') }} || ' on '
                    || cast(event_date as string) || '; ' || {{ lakeflow_monitor.duration_text('usual') }}
            else
                'Expectation ' || expectation_name || coalesce(' of ' || table_name, '') || ' failed '
                || {{ lakeflow_monitor.percent_text('seen') }} || ' of ' || {{ lakeflow_monitor.count_text('checked_count') }}
                || ' rows on ' || cast(event_date as string) || '; ' || {{ lakeflow_monitor.percent_text('usual') }}
        end
        || ' is usual for that weekday' || case when refresh_kind in ('', 'idle ') then '.' else ' and kind of refresh.' end
        || case when first_date < event_date then ' It began on ' || cast(first_date as string) || '.' else '' end as finding,
        coalesce(expectation_name || ' of ', '') || table_name as label
    from latest_days_outside
)

select
    measure,
    pipeline_id,
    {{ lakeflow_monitor.min_by('table_name', 'finding_number') }} as table_name,
    subject,
    min(first_at) as since,
    min_by(seen, finding_number) as seen,
    min_by(crossed_limit, finding_number) as crossed_limit,
    min_by(finding, finding_number)
    || coalesce(' Out of range with it: ' || {{ lakeflow_monitor.name_list('case when finding_number > 1 then label end') }} || '.', '')
        as reason
from findings
group by measure, pipeline_id, subject
