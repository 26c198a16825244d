{#
    What the last collection knew, by source name. Times are microseconds. A position cannot be worked out from the
    archive instead: a source whose events all came through another has no rows there.
#}
{% macro stored_state() %}
    {% set columns = lakeflow_monitor.state_columns() %}
    {% set query %}
        select
            {%- for name, type in columns.items() %}
            {{ lakeflow_monitor.micros(name) if type == 'timestamp' else name }} as {{ name }}{{ ',' if not loop.last }}
            {%- endfor %}
        from {{ lakeflow_monitor.own_relation('int_lakeflow__collection_state') }}
    {% endset %}
    {% set latest = [lakeflow_monitor.now_micros(), lakeflow_monitor.setting('as_of') or 0] | max %}
    {% set state = {} %}
    {% for row in lakeflow_monitor.fetch(query) %}
        {% for name, type in columns.items() if type != 'string' and row[name] is not none %}
            {% do row.update({name: row[name] | int}) %}
        {% endfor %}
        {# After a build that was dated ahead, a source that cannot be read would otherwise pass for read until then. #}
        {% for name in ('last_read_at', 'observed_until', 'status_since') if row[name] is not none %}
            {% do row.update({name: [row[name], latest] | min}) %}
        {% endfor %}
        {% do state.update({row.source_name: row}) %}
    {% endfor %}
    {{ return(state) }}
{% endmacro %}


{# Whether the archive, whose newest load is given, lacks a load that the state has seen. #}
{% macro is_rolled_back(stored, newest) %}
    {{ return(stored.values() | selectattr('archive_loaded_at') | selectattr('archive_loaded_at', 'gt', newest or 0) | list | length > 0) }}
{% endmacro %}


{# A source's row of state after this collection. One that was not read keeps its position. #}
{% macro next_state(source, arrivals, clock) %}
    {% set row = dict(dict.fromkeys(lakeflow_monitor.state_columns()), **source.before) %}
    {% do row.update({
        'source_name': source.name,
        'source_kind': source.kind,
        'location': source.location,
        'found_by': source.get('found_by'),
    }) %}
    {% if not source.is_known %}
        {% do row.update(dict.fromkeys(['signature', 'fingerprint', 'file_marks'])) %}
    {% endif %}
    {% if flags.FULL_REFRESH %}
        {% do row.update(dict.fromkeys(['longest_slice_seconds', 'longest_slice_from'])) %}
    {% endif %}

    {% if not source.enabled %}
        {% do row.update({'status': 'disabled', 'reason': 'It is switched off in the settings.'}) %}
    {% elif source.failure %}
        {% do row.update({'status': 'unreadable', 'reason': source.failure}) %}
        {% if source.kind == 'pipeline_id' %}
            {% do row.update({'pipeline_ids': source.location}) %}
        {% endif %}
    {% else %}
        {% set arrived = arrivals.by_source.get(source.name, []) %}
        {% do row.update(lakeflow_monitor.state_after_read(source, arrived, arrivals.excluded_ids, clock)) %}
        {% do row.update(lakeflow_monitor.history_state(source, clock)) %}
    {% endif %}
    {% if row.status != source.before.get('status') %}
        {% do row.update({'status_since': clock}) %}
    {% endif %}
    {{ return(row) }}
{% endmacro %}


{% macro state_after_read(source, arrived, excluded_ids, clock) %}
    {% set before = source.before if source.is_known else {} %}
    {% set held = lakeflow_monitor.state_after_events(before, arrived, excluded_ids, source.location if source.kind == 'pipeline_id' else none) %}

    {#
        An idle table gives the same rows at every build. Knowing that keeps their dates out of the archive search.
        An idle file gives none, and a changed one may hold more under the same ids.
    #}
    {% set fingerprint = local_md5(arrived | map(attribute='id_hash') | join(',') ~ arrived | map(attribute='row_count') | sum) %}
    {% do source.update({'has_changed': source.kind == 'files' or fingerprint != before.get('fingerprint')}) %}

    {# A look at the past does not undo a later reading, which is what counts if the next build cannot read the source. #}
    {% set is_past = lakeflow_monitor.setting('as_of') and (before.get('last_read_at') or 0) > clock %}
    {{ return(dict(held, **{
        'reason': lakeflow_monitor.read_remarks(source, arrived, excluded_ids) | join(' ') or none,
        'last_read_at': before.last_read_at if is_past else clock,
        'observed_until': before.observed_until if is_past
            else held.last_event_at if source.kind == 'files' and not lakeflow_monitor.setting('as_of') else clock,
        'signature': source.signature,
        'fingerprint': fingerprint,
        'file_marks': source.file_marks | join('\n') or none,
    })) }}
{% endmacro %}


{# What a source is known to hold, from what was known before and what has arrived. #}
{% macro state_after_events(before, arrived, excluded_ids, own_pipeline_id=none) %}
    {% set events = arrived | selectattr('pipeline_id') | list %}
    {% set times = events | map(attribute='last_past_at') | reject('none') | map('int') | list + [before.get('last_event_at')] %}
    {% set last_event_at = times | reject('none') | max | default(none) %}
    {% set known_ids = (before.get('pipeline_ids') or '').splitlines() + events | map(attribute='pipeline_id') | list + [own_pipeline_id] %}
    {{ return({
        'status': 'ok' if events or last_event_at is not none or before.get('status') == 'ok' else 'empty',
        'last_event_at': last_event_at,
        'pipeline_ids': known_ids | select | unique(case_sensitive=true) | reject('in', excluded_ids) | sort | join('\n') or none,
    }) }}
{% endmacro %}


{# What the user should know of a source that could be read. #}
{% macro read_remarks(source, arrived, excluded_ids) %}
    {% set remarks = lakeflow_monitor.bad_file_remarks(source) %}
    {% if source.kind in ('tables', 'tags') %}
        {% do remarks.append('It finds nothing. Check its spelling, and that this identity may see what it names.') %}
    {% endif %}
    {% set rejected = arrived | selectattr('reason') | list %}
    {% if rejected %}
        {% set files = rejected | map(attribute='rejected_from') | select | list %}
        {% do remarks.append(rejected | map(attribute='row_count') | sum ~ ' row(s) were set aside in rejected_events'
            ~ (', from ' ~ lakeflow_monitor.file_list(files) if files else '') ~ '. ' ~ rejected | map(attribute='reason') | unique | join(' ')) %}
    {% endif %}
    {% set damaged = arrived | selectattr('pipeline_id') | rejectattr('pipeline_id', 'in', excluded_ids) | map(attribute='with_damaged_details') | sum %}
    {% if damaged %}
        {% do remarks.append(damaged ~ ' event(s) were read whose details are cut off or not JSON. They are kept, but their states '
            ~ 'and row counts are missing: see damaged_events.') %}
    {% endif %}
    {% set bare = arrived | selectattr('pipeline_id') | selectattr('file_name') | rejectattr('with_details') | list %}
    {% if bare %}
        {% do remarks.append(bare[0].file_name ~ ' has no details, so run states and row counts will be missing. '
            ~ 'The CLI\'s event listing drops them: export with "databricks api get /api/2.0/pipelines/<id>/events" '
            ~ 'instead, and run forget_pipeline to replace these events.') %}
    {% endif %}
    {{ return(remarks) }}
{% endmacro %}


{# A source that is no longer listed keeps its row, which says until when its pipelines were observed. #}
{% macro removed_sources(stored, sources) %}
    {% set rows = {} %}
    {% for name in stored | reject('in', sources | map(attribute='name') | list) %}
        {% do rows.update({name: dict(stored[name], status='removed', reason=none, signature=none, found_by=none, file_marks=none)}) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{% macro store_state(state, archive, clock) %}
    {% set always = {'collected_at': clock, 'format': lakeflow_monitor.stored_format(), 'archive_loaded_at': lakeflow_monitor.newest_load(archive)} %}
    {% set query %}
        select * from (values
            {%- for row in state.values() %}
            (
                {%- for name, type in lakeflow_monitor.state_columns().items() -%}
                    {%- set value = always.get(name, row[name]) -%}
                    {{ lakeflow_monitor.typed_literal(value, type) }}{{ ', ' if not loop.last }}
                {%- endfor -%}
            ){{ ',' if not loop.last }}
            {%- endfor %}
        ) as state ({{ lakeflow_monitor.state_columns() | join(', ') }})
    {% endset %}
    {% do lakeflow_monitor.execute_write(lakeflow_monitor.overwrite(lakeflow_monitor.own_relation('int_lakeflow__collection_state'), query)) %}
{% endmacro %}


{% macro typed_literal(value, type) %}
    {% if type == 'timestamp' %}
        {{ return(lakeflow_monitor.from_micros(value)) }}
    {% endif %}
    {{ return(lakeflow_monitor.literal(value) if type == 'string' else 'cast(' ~ lakeflow_monitor.literal(value) ~ ' as ' ~ type ~ ')') }}
{% endmacro %}
