-- One row per fault or incident since whose last good run something changed, in its pipeline or upstream: a few lines that say what.
-- A reader keeps one kind, and the engine then skips the other.
{{ config(materialized='ephemeral') }}
{% set most_lines = 4 %}

with occasions as (
    select
        'fault' as kind,
        faults.alert_id as occasion_id,
        faults.pipeline_id,
        faults.since,
        faults.since as first_run_at,
        cast(null as timestamp) as until_at,
        max(good.started_at) as good_started_at,
        max(good.succeeded_at) as good_at
    from {{ ref('int_lakeflow__identified_faults') }} as faults
    inner join {{ ref('int_lakeflow__updates') }} as good on faults.pipeline_id = good.pipeline_id and faults.since > good.succeeded_at
    group by faults.alert_id, faults.pipeline_id, faults.since
    union all
    select
        'incident' as kind,
        incidents.incident_id as occasion_id,
        incidents.pipeline_id,
        incidents.started_at as since,
        incidents.first_run_at,
        -- What came after the last failure belongs to the fix.
        case when incidents.status = 'recovered' then incidents.last_failed_at end as until_at,
        good.started_at as good_started_at,
        good.succeeded_at as good_at
    from {{ ref('int_lakeflow__incidents') }} as incidents
    inner join {{ ref('int_lakeflow__updates') }} as good
        on incidents.pipeline_id = good.pipeline_id and incidents.last_good_update_id = good.update_id
),

sources as (
    select
        pipeline_id,
        pipeline_id as source_id,
        cast(null as string) as upstream_name
    from {{ ref('int_lakeflow__pipelines') }}
    union all
    select
        upstreams.pipeline_id,
        upstreams.upstream_id as source_id,
        coalesce(pipelines.pipeline_name, pipelines.pipeline_id) as upstream_name
    from {{ ref('int_lakeflow__upstreams') }} as upstreams
    inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on upstreams.upstream_id = pipelines.pipeline_id
),

-- Like changes of one update share a line, as do one person's edits.
facts as (
    select
        occasions.kind,
        occasions.occasion_id,
        sources.source_id,
        sources.upstream_name,
        changes.update_id,
        changes.change_type,
        changes.phrase,
        changes.changed_at > occasions.since as is_after_onset,
        count(*) as change_count,
        max(changes.changed_at) as changed_at,
        {{ lakeflow_monitor.join_distinct('changes.phrase_object') }} as objects,
        max(changes.changed_at) filter (
            where changes.change_type = 'edit' and sources.upstream_name is null and changes.changed_at <= occasions.first_run_at
        ) as edited_at
    from occasions
    inner join sources on occasions.pipeline_id = sources.pipeline_id
    inner join {{ ref('int_lakeflow__changes') }} as changes on sources.source_id = changes.pipeline_id
    where
        coalesce(changes.changed_at <= occasions.until_at, true)
        and case
            when sources.upstream_name is null then coalesce(changes.delivered_at > occasions.good_at, true)
            -- The good run read only what the upstream had delivered when it began.
            else coalesce(changes.delivered_at, changes.changed_at) > occasions.good_started_at
        end
    group by
        occasions.kind, occasions.occasion_id, sources.source_id, sources.upstream_name, changes.update_id, changes.change_type,
        changes.phrase, changes.changed_at > occasions.since
),

weighed as (
    select
        *,
        case
            when change_type in ('column_removed', 'column_retyped') then 1
            when upstream_name is null and change_type in ('edit', 'runtime') then 2
            when upstream_name is null and change_type != 'column_added' then 3
            when change_type in ('edit', 'full_refresh') then 4
            else 5
        end as weight,
        row_number() over (
            partition by kind, occasion_id, is_after_onset, change_type, upstream_name is null
            order by changed_at desc, source_id asc, phrase asc, update_id asc nulls first
        ) as turn
    from facts
),

ranked as (
    select
        *,
        {{ lakeflow_monitor.time_text('changed_at') }} || coalesce(', upstream in ' || upstream_name, '') || ': ' || phrase
        || case
            when change_count = 1 then coalesce(' ' || objects, '')
            else coalesce('s ' || objects, ' ' || cast(change_count as string) || ' times')
        end as sentence,
        -- Where not all fit, a column that a reader may miss comes first, then what is nearest. No type takes every line.
        row_number() over (
            partition by kind, occasion_id
            order by is_after_onset asc, turn > 2 asc, weight asc, changed_at desc, change_type asc, turn asc, source_id asc
        ) as importance
    from weighed
),

numbered as (
    select
        kind,
        occasion_id,
        change_count,
        edited_at,
        {{ lakeflow_monitor.regex_replace('left(sentence, 300)', '[\\r\\n]', ' ') }}
        || case when length(sentence) > 300 then '...' else '.' end as line,
        row_number() over (
            partition by kind, occasion_id order by importance > {{ most_lines }} asc, changed_at desc, importance asc
        ) as line_number
    from ranked
)

select
    kind,
    occasion_id,
    max(edited_at) as edited_at,
    concat_ws(
        chr(10),
        {%- for number in range(1, most_lines + 1) %}
            max(line) filter (where line_number = {{ number }}),
        {%- endfor %}
        'and ' || cast(sum(change_count) filter (where line_number > {{ most_lines }}) as string) || ' more'
    ) as what_changed
from numbered
group by kind, occasion_id
