-- One row per open anomaly: the series of one pipeline and measure that left their range on one day, and are not back.
{{ config(materialized='table') }}
{% set series = 'partition by measure, pipeline_id, table_name, expectation_name, refresh_kind' %}

with days as (
    select
        *,
        min(case when is_back then days_ago end) over ({{ series }}) as back_days_ago,
        -- More rows take longer, and rows that were dropped are missing.
        case
            when measure = 'duration' then bool_or(measure = 'volume' and side = 'high') over (partition by pipeline_id, days_ago)
            when side = 'low' then bool_or(drops_rows and side = 'high') over (partition by pipeline_id, days_ago)
        end as is_explained
    from {{ ref('int_lakeflow__usual_ranges') }}
),

latest_days_outside as (
    select
        *,
        min(event_date) over ({{ series }}) as first_date,
        min(last_at) over ({{ series }}) as first_at
    from days
    where side in ('low', 'high') and is_explained is not true and coalesce(days_ago < back_days_ago, true)
    -- A series that has ended, or is no longer judged, never comes back. A weekly one gets its week.
    qualify days_ago = min(days_ago) over ({{ series }}) and days_ago <= 8
),

first_of_each_day as (
    select
        *,
        count(*) over (partition by measure, pipeline_id, first_date) - 1 as other_count,
        -- From odds back to shares.
        case when measure = 'expectation' then failed_count / checked_count else figure end as seen,
        case when measure = 'expectation' then 1.01e0 * usual_figure / (1 + usual_figure) else usual_figure end as usual,
        case
            when measure = 'expectation' then least(1, 1.01e0 * high_figure / (1 + high_figure))
            when side = 'high' then high_figure
            else low_figure
        end as crossed_limit
    from latest_days_outside
    qualify row_number() over (
        partition by measure, pipeline_id, first_date
        order by first_at asc, table_name asc nulls last, expectation_name asc nulls last, refresh_kind asc
    ) = 1
)

select
    anomalies.measure,
    anomalies.pipeline_id,
    anomalies.table_name,
    concat_ws('|', anomalies.table_name, anomalies.expectation_name, anomalies.refresh_kind) as subject,
    anomalies.first_at as since,
    anomalies.seen,
    anomalies.crossed_limit,
    case anomalies.measure
        when 'volume'
            then
                'Table ' || anomalies.table_name || ' moved ' || {{ lakeflow_monitor.count_text('anomalies.seen') }} || ' rows on '
                || cast(anomalies.event_date as string) || '; ' || {{ lakeflow_monitor.count_text('anomalies.usual') }}
        when 'duration'
            then
                'An update took ' || {{ lakeflow_monitor.duration_text('anomalies.seen') }} || ' on '
                || cast(anomalies.event_date as string) || '; ' || {{ lakeflow_monitor.duration_text('anomalies.usual') }}
        else
            'Expectation ' || anomalies.expectation_name || coalesce(' of ' || anomalies.table_name, '') || ' failed '
            || {{ lakeflow_monitor.percent_text('anomalies.seen') }} || ' of ' || {{ lakeflow_monitor.count_text('anomalies.checked_count') }}
            || ' rows on ' || cast(anomalies.event_date as string) || '; ' || {{ lakeflow_monitor.percent_text('anomalies.usual') }}
    end
    || ' is usual for that weekday' || case when anomalies.refresh_kind = '' then '.' else ' and kind of refresh.' end
    || case when anomalies.first_date < anomalies.event_date then ' It began on ' || cast(anomalies.first_date as string) || '.' else '' end
    || coalesce(' With it, ' || cast(nullif(anomalies.other_count, 0) as string) || ' more in this pipeline left their range.', '') as reason
from first_of_each_day as anomalies
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on anomalies.pipeline_id = pipelines.pipeline_id
where not pipelines.is_retired
