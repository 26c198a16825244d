-- One row per pipeline that runs regularly, and per table that does so among partial refreshes: how long it may go without.
with updates as (
    select
        *,
        bool_or(is_partial) over (partition by pipeline_id) as has_partial_refreshes
    from {{ ref('int_lakeflow__updates') }}
    -- Runs that a person starts are no schedule.
    where counts_for_health and outcome = 'COMPLETED' and not is_attended
),

successes as (
    select
        pipeline_id,
        cast(null as string) as table_name,
        update_id,
        started_at,
        started_by
    from updates
    union all
    select distinct
        updates.pipeline_id,
        runs.table_name,
        updates.update_id,
        updates.started_at,
        updates.started_by
    from updates
    inner join {{ ref('int_lakeflow__flow_runs') }} as runs
        on updates.pipeline_id = runs.pipeline_id and updates.update_id = runs.update_key
    where updates.has_partial_refreshes and runs.has_finished and runs.table_name is not null and runs.counts_for_tables
),

successes_with_ages as (
    select
        *,
        row_number() over (partition by pipeline_id, table_name order by started_at desc, update_id desc) as recency,
        {{ lakeflow_monitor.seconds_between('started_at', 'max(started_at) over (partition by pipeline_id, table_name)') }} as age_seconds
    from successes
),

-- A monthly pipeline needs more than the last days to show its rhythm.
gaps as (
    select
        *,
        age_seconds - lead(age_seconds) over in_order as gap_seconds,
        floor(age_seconds / 604800 + 5e-1) as weeks_ago
    from successes_with_ages
    where
        age_seconds <= {{ lakeflow_monitor.threshold('history_days') }} * 86400
        or recency <= {{ lakeflow_monitor.threshold('inferred_runs') }} * 2
    window in_order as (partition by pipeline_id, table_name order by started_at, update_id)
),

gaps_with_likeness as (
    select
        *,
        -- Three gaps back reach the like of any in a pattern such as Monday, Wednesday and Friday.
        least(
            {% for back in (1, 2, 3) -%}
                abs(gap_seconds - lag(gap_seconds, {{ back }}) over in_order)
                / greatest(gap_seconds, lag(gap_seconds, {{ back }}) over in_order, 1){{ ',' if not loop.last }}
            {% endfor %}
        ) <= {{ lakeflow_monitor.threshold('regular_tolerance') }} as is_repeat,
        weeks_ago > 0
        and abs(age_seconds - weeks_ago * 604800) <= {{ lakeflow_monitor.threshold('same_time_hours') }} * 3600 as is_same_time_of_week
    from gaps
    window in_order as (partition by pipeline_id, table_name order by started_at, update_id)
),

rhythms as (
    select
        pipeline_id,
        table_name,
        median(gap_seconds) as interval_seconds,
        case
            when count(distinct case when is_same_time_of_week then weeks_ago end) < 2 then max(gap_seconds)
            -- Two long gaps in a row are a new schedule, of which the earlier weeks know nothing.
            else greatest(max(gap_seconds) filter (where is_same_time_of_week), min(gap_seconds) filter (where recency <= 3))
        end as longest_gap_seconds
    from gaps_with_likeness
    group by pipeline_id, table_name
    having
        count(*) >= {{ lakeflow_monitor.threshold('inferred_runs') }}
        and count(*) filter (where is_repeat) >= count(gap_seconds) * {{ lakeflow_monitor.threshold('regular_share') }}
        and (bool_and(started_by = 'JOB_TASK') or max(age_seconds) >= {{ lakeflow_monitor.threshold('inferred_span_hours') }} * 3600)
)

select
    pipeline_id,
    table_name,
    interval_seconds,
    greatest(
        {{ lakeflow_monitor.rhythm_limit('interval_seconds') }},
        longest_gap_seconds * {{ lakeflow_monitor.threshold('longest_gap_factor') }}
    ) as limit_seconds
from rhythms
where interval_seconds is not null
