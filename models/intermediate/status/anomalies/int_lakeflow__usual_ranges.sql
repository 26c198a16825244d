-- One row per series and day: its figure, the range that is usual, and on which side of it the figure lies.
-- A series is one measure of one table, expectation or pipeline, in one kind of refresh. anomalies.yml has the method.
{{ config(materialized='table') }}
{% set learning_weeks = lakeflow_monitor.setting('anomaly_learning_weeks') %}

with figures as (
    {% for measure in ('volume', 'duration', 'expectation') %}
        select
            concat_ws(chr(31), measure, pipeline_id, coalesce(table_name, ''), coalesce(expectation_name, ''), refresh_kind) as series,
            measure,
            pipeline_id,
            table_name,
            expectation_name,
            refresh_kind,
            day_number,
            last_at,
            is_whole,
            may_be_high,
            figure,
            factor,
            margin,
            failed_count,
            checked_count,
            drops_rows
        from {{ ref('int_lakeflow__' ~ measure ~ '_days') }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

figures_with_neighbours as (
    select
        *,
        case when is_whole then figure end as whole_figure,
        case when is_whole and measure != 'volume' then figure end as pooled_figure,
        case when is_whole and figure > 0 then ln(figure + margin) end as log_figure,
        date '1970-01-01' + day_number as event_date,
        day_number - min(day_number) over (partition by series) as days_known,
        max(case when is_whole and figure > 0 then day_number end) over all_days as last_busy_day
    from figures
    window all_days as (partition by series {{ lakeflow_monitor.over_the_past() }})
),

figures_with_medians as (
    select
        *,
        count(whole_figure) over like_days as like_count,
        {{ lakeflow_monitor.moving_median('whole_figure') }} over like_days as like_median,
        day_number - last_busy_day > {{ lakeflow_monitor.moving_median('day_number - last_busy_day') }} over like_days
            as is_catching_up,
        log_figure - lag(log_figure) over (partition by series, day_number % 7 order by day_number) as weekly_change,
        case when day(event_date) = 1 then 'first' when event_date = last_day(event_date) then 'last' end as month_edge
    from figures_with_neighbours
    window like_days as (partition by series, day_number % 7 {{ lakeflow_monitor.over_the_past() }})
),

figures_with_noise as (
    select
        *,
        case
            when like_count >= {{ learning_weeks }} then like_median
            -- A duration or an expectation with few days on any one weekday is compared with all its days too.
            when days_known >= 7 * {{ learning_weeks }} and count(pooled_figure) over all_days >= {{ learning_weeks }}
                then greatest(like_median, {{ lakeflow_monitor.moving_median('pooled_figure') }} over all_days)
        end as learned_figure,
        -- A weekday, a creep and a lasting step all cancel out of this, so none of them widens the range.
        abs(weekly_change - lag(weekly_change) over (partition by series order by day_number)) as jitter,
        case when like_median > 0 then whole_figure = 0 end as is_empty,
        -- An empty stretch counts once it has ended, so that it cannot excuse itself.
        measure = 'volume' and whole_figure > 0
        and (like_median = 0 or lag(whole_figure = 0 and like_median > 0) over (partition by series order by day_number)) as is_sporadic,
        lag(figure) over (partition by series, month_edge order by day_number) as month_ago_figure
    from figures_with_medians
    window all_days as (partition by series {{ lakeflow_monitor.over_the_past() }})
),

figures_with_baselines as (
    select
        *,
        -- What is usual follows a change for the better at once, and one for the worse only weeks later.
        case
            when learned_figure is null then null
            when measure != 'volume' then least(learned_figure, min(learned_figure) over like_days)
            -- A table's first medians can be those of its first load.
            else greatest(learned_figure, max(case when like_count > {{ learning_weeks }} then learned_figure end) over like_days)
        end as usual_figure,
        -- Under normal noise, the median jitter is 1.35 standard deviations.
        {{ lakeflow_monitor.moving_median('jitter') }} over all_days / 1.35e0 as deviation,
        figure > max(figure) over all_days as is_record,
        count(case when is_sporadic then 1 end) over all_days > case when days_known < 42 then 0 else 1 end as has_gaps,
        (count(case when is_empty then 1 end) over all_days + 1e0) / (count(is_empty) over all_days + 2) as empty_chance
    from figures_with_noise
    window
        all_days as (partition by series {{ lakeflow_monitor.over_the_past() }}),
        like_days as (partition by series, day_number % 7 {{ lakeflow_monitor.over_the_past() }})
),

-- A table with a few gaps keeps its range on the days that have rows, and in an empty stretch too long to be chance.
figures_with_sparseness as (
    select
        *,
        has_gaps and case
            when figure > 0 then empty_chance > 0.15
            else power(
                min(empty_chance) over (partition by series, last_busy_day),
                count(case when is_empty then 1 end) over (partition by series, last_busy_day)
            ) > 1e-5
        end as is_sparse
    from figures_with_baselines
),

figures_with_tolerances as (
    select
        figures.*,
        {{ lakeflow_monitor.day_number('pipelines.observed_until') }} - figures.day_number as days_ago,
        case
            when not figures.is_sparse
                then exp(
                    least(20, greatest(ln(figures.factor), figures.deviation * {{ lakeflow_monitor.threshold('anomaly_deviations') }}))
                    / nullif(coalesce(settings.anomaly_sensitivity, pipelines.anomaly_sensitivity), 0)
                )
        end as tolerance
    from figures_with_sparseness as figures
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on figures.pipeline_id = pipelines.pipeline_id
    left join {{ ref('int_lakeflow__table_settings') }} as settings
        on figures.pipeline_id = settings.pipeline_id and figures.table_name = settings.table_name
),

-- To be out of range, a figure must differ from the usual one by the tolerance, and by the margin.
ranges as (
    select
        *,
        case
            when tolerance is null or usual_figure is null then null
            when measure = 'volume' and usual_figure > margin then least(usual_figure / tolerance, usual_figure - margin)
            else 0
        end as low_figure,
        case
            when tolerance is null or usual_figure is null or (measure = 'volume' and usual_figure = 0) then null
            -- A batch at the turn of the month is compared with the last such batch.
            when measure != 'expectation' and month_edge is not null and month_ago_figure is null then null
            else greatest(
                usual_figure * tolerance, usual_figure + margin,
                case when measure != 'expectation' and month_edge is not null then month_ago_figure * tolerance end
            )
        end as high_figure
    from figures_with_tolerances
)

select
    series,
    measure,
    pipeline_id,
    table_name,
    expectation_name,
    refresh_kind,
    event_date,
    days_ago,
    last_at,
    figure,
    usual_figure,
    low_figure,
    high_figure,
    failed_count,
    checked_count,
    drops_rows,
    is_sparse,
    measure = 'volume' and case
        when is_sparse then is_record
        else figure > high_figure or (is_catching_up and figure > usual_figure * sqrt(tolerance))
    end as is_heavy,
    case
        when figure > high_figure then case when may_be_high and (measure != 'volume' or is_catching_up is not true) then 'high' end
        when not is_whole or low_figure is null then null
        when figure < low_figure then 'low'
        else 'within'
    end as side,
    -- So far out that one day is enough for a ticket.
    coalesce(figure not between low_figure / sqrt(tolerance) and high_figure * sqrt(tolerance), false) as is_far,
    -- Only halfway back ends an anomaly, so that a figure near the limit does not raise a ticket every other day.
    coalesce(
        whole_figure <= greatest(usual_figure * sqrt(tolerance), usual_figure + margin / 2) and high_figure is not null, false
    ) as is_back_from_high,
    case
        when is_sparse then figure > 0
        else coalesce(whole_figure >= usual_figure / sqrt(tolerance) and low_figure > 0 and month_edge is null, false)
    end as is_back_from_low
from ranges
