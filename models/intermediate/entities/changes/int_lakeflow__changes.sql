-- One row per thing that changed in a pipeline: an edit, a new runtime, a full refresh, or a table's definition.
{{ config(materialized='table') }}

with updates as (
    select
        pipeline_id,
        update_id,
        update_number,
        started_at,
        succeeded_at,
        dbr_version,
        coalesce(is_full_refresh, false) or has_full_refresh_selection as is_full_refresh
    from {{ ref('int_lakeflow__updates') }}
    where counts_for_health
),

edits as (
    select
        pipeline_id,
        {{ lakeflow_monitor.each_or_null('edits') }} as edit
    from {{ ref('int_lakeflow__update_hours') }}
    where edits is not null and not is_after_clock
),

upgraded as (
    select pipeline_id from updates
    group by pipeline_id
    having min(dbr_version) != max(dbr_version)
),

runtimes as (
    select
        pipeline_id,
        update_id,
        started_at,
        dbr_version,
        lag(dbr_version) over (partition by pipeline_id order by update_number) as old_version
    from updates
    where dbr_version is not null and pipeline_id in (select upgraded.pipeline_id from upgraded)
),

-- A full refresh is no news in a retry, or in a pipeline that always runs so.
full_refreshes as (
    select
        updates.pipeline_id,
        updates.update_id,
        updates.started_at
    from updates
    inner join updates as previous on updates.pipeline_id = previous.pipeline_id and updates.update_number - 1 = previous.update_number
    where updates.is_full_refresh and not previous.is_full_refresh
),

pipeline_changes as (
    select
        pipeline_id,
        cast(null as string) as update_id,
        edit.event_at as changed_at,
        'edit' as change_type,
        edit.user_name as actor,
        coalesce(edit.user_name, 'Someone') || ' edited the pipeline' as phrase
    from edits
    union all
    select
        pipeline_id,
        update_id,
        started_at as changed_at,
        'runtime' as change_type,
        cast(null as string) as actor,
        'The runtime went from ' || old_version || ' to ' || dbr_version as phrase
    from runtimes
    where dbr_version != old_version
    union all
    select
        pipeline_id,
        update_id,
        started_at as changed_at,
        'full_refresh' as change_type,
        cast(null as string) as actor,
        'A full refresh began' as phrase
    from full_refreshes
),

changes as (
    select
        pipeline_id,
        update_id,
        changed_at,
        change_type,
        actor,
        phrase,
        {%- for name in ('phrase_object', 'table_name', 'name', 'old_value', 'new_value') %}
            cast(null as string) as {{ name }},
        {%- endfor %}
        changed_at as applies_from
    from pipeline_changes
    union all
    select
        changes.pipeline_id,
        changes.update_id,
        changes.changed_at,
        changes.change_type,
        cast(null as string) as actor,
        changes.phrase,
        changes.phrase_object,
        changes.table_name,
        changes.name,
        changes.old_value,
        changes.new_value,
        updates.started_at as applies_from
    from {{ ref('int_lakeflow__table_changes') }} as changes
    inner join updates on changes.pipeline_id = updates.pipeline_id and changes.update_id = updates.update_id
),

moments as (
    select distinct
        pipeline_id,
        applies_from,
        cast(null as timestamp) as succeeded_at
    from changes
    union all
    select
        pipeline_id,
        started_at as applies_from,
        succeeded_at
    from updates
    where succeeded_at is not null
),

-- A change reaches the tables with the first good run that starts with it or after it.
deliveries as (
    select
        pipeline_id,
        applies_from,
        succeeded_at is null as is_change,
        min(succeeded_at) over (
            partition by pipeline_id order by applies_from desc, succeeded_at asc nulls last rows unbounded preceding
        ) as delivered_at
    from moments
)

select
    changes.pipeline_id,
    changes.update_id,
    changes.table_name,
    changes.changed_at,
    deliveries.delivered_at,
    changes.change_type,
    changes.actor,
    changes.name,
    changes.old_value,
    changes.new_value,
    changes.phrase,
    changes.phrase_object,
    concat_ws(' ', changes.phrase, changes.phrase_object) || '.' as description
from changes
inner join deliveries on changes.pipeline_id = deliveries.pipeline_id and changes.applies_from = deliveries.applies_from
where deliveries.is_change
