{#
    The reads of the inventory. They are macros because each is tried before its model relies on it.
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
          tags:
          paused:
          trigger_type:
          trigger: {schedule: {quartz_cron_expression, timezone_id}, periodic: {interval, units}, continuous: {enabled}, paused}
        workspaces: {workspace_url}
    {% endset %}
    {{ return(fromyaml(shapes)[part]) }}
{% endmacro %}


{# The columns owner, tier and environment, from the tags of a pipeline or a job. #}
{% macro tagged_columns(tags) -%}
    {%- for name, keys in {'owner': lakeflow_monitor.setting('owner_tags'), 'tier': ['tier'], 'environment': ['environment', 'env']}.items() -%}
        coalesce({% for key in keys %}{{ lakeflow_monitor.json_text_in_any_case(tags, key) }}, {% endfor %}cast(null as string)) as {{ name }}
        {{- ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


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
    {# The shape of its elements is not documented. Read by itself, an unexpected one cannot spoil the other fields. #}
    {% set triggers = lakeflow_monitor.json_text(lakeflow_monitor.row_json('listed'), 'triggers') %}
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
            'triggers': lakeflow_monitor.parse_json(triggers, [lakeflow_monitor.inventory_shape('jobs')['trigger']]),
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


{# Why a part cannot be read; none when it can. #}
{% macro inventory_failure(part, tables) %}
    {% for name, table in tables.items() if not lakeflow_monitor.name_parts(table) %}
        {% do lakeflow_monitor.raise_error('lakeflow_' ~ name ~ ' is ' ~ table ~ '. Write it as catalog.schema.table.') %}
    {% endfor %}
    {% set query %}select count(*) as row_count from ({{ lakeflow_monitor['inventory_' ~ part](tables) }}) as probe{% endset %}
    {{ return(lakeflow_monitor.attempt(query).failure if execute else none) }}
{% endmacro %}


{# Only the row that says how the read went has an invocation_id. #}
{% macro reading_columns() %}
    {{ return(dict.fromkeys(['part', 'workspace_id', 'pipeline_id', 'fields', 'invocation_id', 'failure'], 'string')) }}
{% endmacro %}


{# The whole body of the model that reads one part. #}
{% macro inventory_reading(part) %}
    {% set tables = lakeflow_monitor.inventory_parts().get(part) %}
    {% set failure = lakeflow_monitor.inventory_failure(part, tables) if tables else none %}
    select
        '{{ part }}' as part,
        cast(null as string) as workspace_id,
        cast(null as string) as pipeline_id,
        cast(null as string) as fields,
        '{{ invocation_id }}' as invocation_id,
        {{ lakeflow_monitor.literal(failure) }} as failure
    {% if not tables %}
    where false
    {% elif not failure %}
    union all
    select
        part,
        workspace_id,
        pipeline_id,
        fields,
        cast(null as string) as invocation_id,
        cast(null as string) as failure
    from ({{ lakeflow_monitor['inventory_' ~ part](tables) }}) as listed
    {% endif %}
{% endmacro %}
