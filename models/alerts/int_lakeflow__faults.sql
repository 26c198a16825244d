-- One row per fault that a rule has found, whether or not it may alert yet. rules/rules.yml describes the columns.
{{ config(materialized='table') }}
{% set rules = [
    'monitor_stale', 'source_unreadable', 'update_failed', 'pipeline_down', 'gateway_down', 'stuck', 'overdue', 'updates_canceled',
    'overdue_inferred', 'table_overdue', 'table_stalled', 'table_failed', 'tables_broken', 'dropped_share', 'lag', 'error_spike',
    'snapshot_restarted', 'full_recompute', 'source_late', 'flapping', 'volume_anomaly', 'duration_anomaly', 'expectation_anomaly',
    'empty_load', 'gateway_broken',
] %}

{% for rule in rules %}
    select
        rule,
        severity,
        may_alert,
        impairs,
        cause_rank,
        is_silence,
        may_follow_upstream,
        failure_key,
        health,
        health_rank,
        health_reason,
        first_step,
        pipeline_id,
        table_name,
        subject,
        update_id,
        since,
        reason,
        cast(observed_value as double) as observed_value,
        cast(threshold as double) as threshold,
        unit
    from {{ ref('int_lakeflow__rule_' ~ rule) }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
