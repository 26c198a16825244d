-- One row per event, from every source in lakeflow_sources. Building this model collects: see macros/collection.
-- depends_on: {{ source('lakeflow', 'event_logs') }}
-- depends_on: {{ ref('int_lakeflow__collection_state') }}
-- depends_on: {{ ref('int_lakeflow__rejects') }}
{% if lakeflow_monitor.has_file_reader() %}
-- depends_on: {{ ref('int_lakeflow__file_reads') }}
{% elif target.type != 'duckdb' %}
    {% for reader in lakeflow_monitor.reader_names() %}
-- depends_on: {{ ref(reader) }}
    {% endfor %}
{% endif %}
{{ config(materialized='lakeflow_ledger', meta={'collects': true, 'cluster_by': ['event_at', 'pipeline_id']}) }}
{% do lakeflow_monitor.require_materialization('lakeflow_ledger') %}

{# A build takes only the columns from here. A command that just compiles shows where the rows come from. #}
{% set is_shown = execute and flags.WHICH in ('compile', 'generate') and invocation_args_dict.get('introspect', true) %}
{{ lakeflow_monitor.archive_union() if is_shown else lakeflow_monitor.no_rows(lakeflow_monitor.archive_columns()) }}
