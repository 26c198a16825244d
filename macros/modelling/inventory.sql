{#
    The reads of stg_lakeflow__inventory. They are macros because each is tried before the model relies on it.
    Only keys and times are read as columns. The rest goes through JSON, so that a column that is missing is null.
#}

{# The fields that are kept. Of a pipeline's configuration, which can hold secrets, that is the named keys alone. #}
{% macro inventory_shape(part) %}
    {% set shapes %}
        pipelines:
          name:
          pipeline_type:
          tags:
          settings: {continuous, development, serverless}
          configuration: {pipelines.gateway.progressEventsEnabled, pipelines.gateway.progressEventEmitFrequencySeconds}
        jobs:
          paused:
          trigger_type:
          trigger: {schedule: {quartz_cron_expression, timezone_id}, periodic: {interval, units}, continuous: {enabled} }
        workspaces: {workspace_url}
    {% endset %}
    {{ return(fromyaml(shapes)[part]) }}
{% endmacro %}


{# One row per pipeline: its newest change by the clock, or else its first. #}
{% macro inventory_pipelines(tables) %}
    select
        'pipelines' as part,
        workspace_id,
        pipeline_id,
        fields
    from (
        select
            cast(listed.workspace_id as string) as workspace_id,
            cast(listed.pipeline_id as string) as pipeline_id,
            {{ lakeflow_monitor.micros('listed.change_time') }} as changed_micros,
            listed.delete_time is not null as is_deletion,
            {{ lakeflow_monitor.json_of({
                'deleted_micros': lakeflow_monitor.micros('listed.delete_time'),
                'listed': lakeflow_monitor.parse_json(lakeflow_monitor.row_json('listed'), lakeflow_monitor.inventory_shape('pipelines')),
            }) }} as fields
        from {{ lakeflow_monitor.quoted_table(tables.pipelines_table) }} as listed
        where {{ lakeflow_monitor.in_chosen_workspaces('listed.workspace_id') }}
    ) as changes
    qualify row_number() over (
        partition by pipeline_id
        order by
            case when changed_micros <= {{ lakeflow_monitor.micros(lakeflow_monitor.wall_clock()) }} then changed_micros end desc nulls last,
            changed_micros asc nulls last, is_deletion desc, fields asc
    ) = 1
{% endmacro %}


{# One row per pipeline, job that has run it lately, and change of that job. #}
{% macro inventory_jobs(tables) %}
    {% set clock = lakeflow_monitor.micros(lakeflow_monitor.wall_clock()) %}
    select
        'jobs' as part,
        runs.workspace_id,
        runs.pipeline_id,
        {{ lakeflow_monitor.json_of({
            'job_id': 'runs.job_id',
            'first_run_micros': lakeflow_monitor.micros('runs.first_run_at'),
            'last_run_micros': lakeflow_monitor.micros('runs.last_run_at'),
            'periods': 'runs.periods',
            'changed_micros': lakeflow_monitor.micros('listed.change_time'),
            'deleted_micros': lakeflow_monitor.micros('listed.delete_time'),
            'listed': lakeflow_monitor.parse_json(lakeflow_monitor.row_json('listed'), lakeflow_monitor.inventory_shape('jobs')),
        }) }} as fields
    from (
        select
            cast(workspace_id as string) as workspace_id,
            cast(pipeline_id as string) as pipeline_id,
            cast(trigger_details.job_task.job_id as string) as job_id,
            min(period_start_time) as first_run_at,
            max(period_start_time) as last_run_at,
            count(*) as periods
        from {{ lakeflow_monitor.quoted_table(tables.update_timeline_table) }}
        where
            period_start_time >= {{ lakeflow_monitor.system_tables_start() }}
            and {{ lakeflow_monitor.micros('period_start_time') }} <= {{ clock }}
            and {{ lakeflow_monitor.in_chosen_workspaces('workspace_id') }}
        group by 1, 2, 3
    ) as runs
    -- A job's id is unique only within its workspace.
    inner join {{ lakeflow_monitor.quoted_table(tables.jobs_table) }} as listed
        on runs.workspace_id = cast(listed.workspace_id as string) and runs.job_id = cast(listed.job_id as string)
    where {{ lakeflow_monitor.micros('listed.change_time') }} <= {{ clock }} and {{ lakeflow_monitor.in_chosen_workspaces('listed.workspace_id') }}
{% endmacro %}


{# One row per workspace. #}
{% macro inventory_workspaces(tables) %}
    select
        'workspaces' as part,
        cast(listed.workspace_id as string) as workspace_id,
        cast(null as string) as pipeline_id,
        {{ lakeflow_monitor.json_of({
            'listed': lakeflow_monitor.parse_json(lakeflow_monitor.row_json('listed'), lakeflow_monitor.inventory_shape('workspaces')),
        }) }} as fields
    from {{ lakeflow_monitor.quoted_table(tables.workspaces_table) }} as listed
    where {{ lakeflow_monitor.in_chosen_workspaces('listed.workspace_id') }}
{% endmacro %}


{# One row per pipeline, table that it has lately read, other pipeline that wrote that table, and table that the read fed. #}
{% macro inventory_lineage(tables) %}
    {% set start = lakeflow_monitor.from_micros('greatest(' ~ lakeflow_monitor.micros(lakeflow_monitor.wall_clock())
        ~ ' - ' ~ lakeflow_monitor.threshold('lineage_days') ~ ' * 864e8, 0)') %}
    with accesses as (
        select distinct
            cast(workspace_id as string) as workspace_id,
            cast(metastore_id as string) as metastore_id,
            coalesce(
                cast(entity_metadata.dlt_pipeline_info.dlt_pipeline_id as string),
                case when entity_type = 'PIPELINE' then cast(entity_id as string) end
            ) as pipeline_id,
            lower(source_table_full_name) as read_table,
            lower(target_table_full_name) as written_table
        from {{ lakeflow_monitor.quoted_table(tables.lineage_table) }}
        where event_date >= cast({{ start }} as date) and {{ lakeflow_monitor.in_chosen_workspaces('workspace_id') }}
    )

    select distinct
        'lineage' as part,
        readers.workspace_id,
        readers.pipeline_id,
        {{ lakeflow_monitor.json_of({
            'upstream_id': 'writers.pipeline_id', 'read_table': 'readers.read_table', 'written_table': 'readers.written_table',
        }) }} as fields
    from accesses as readers
    inner join accesses as writers
        on readers.read_table = writers.written_table and readers.metastore_id is not distinct from writers.metastore_id
    where readers.pipeline_id != writers.pipeline_id
{% endmacro %}


{% macro in_chosen_workspaces(column) -%}
    {%- set ids = lakeflow_monitor.setting('workspace_ids') -%}
    {{ lakeflow_monitor.is_in('cast(' ~ column ~ ' as string)', ids) if ids else 'true' }}
{%- endmacro %}


{% macro inventory_rows(parts) %}
    {% for part, tables in parts.items() %}
        select part, workspace_id, pipeline_id, fields from ({{ lakeflow_monitor['inventory_' ~ part](tables) }}) as {{ part }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
{% endmacro %}


{# Why each part that cannot be read cannot, by part. While all can, finding that out takes one statement. #}
{% macro inventory_failures(parts) %}
    {% for part, tables in parts.items() %}
        {% for name, table in tables.items() if not lakeflow_monitor.name_parts(table) %}
            {% do lakeflow_monitor.raise_error('lakeflow_' ~ name ~ ' is ' ~ table ~ '. Write it as catalog.schema.table.') %}
        {% endfor %}
    {% endfor %}
    {% set query %}select count(*) as row_count from ({{ lakeflow_monitor.inventory_rows(parts) }}) as probe{% endset %}
    {% set failure = lakeflow_monitor.attempt(query).failure if parts and execute else none %}
    {% set failures = {} %}
    {% for part, tables in parts.items() if failure %}
        {% do failures.update({part: failure} if parts | length == 1 else lakeflow_monitor.inventory_failures({part: tables})) %}
    {% endfor %}
    {{ return(failures) }}
{% endmacro %}
