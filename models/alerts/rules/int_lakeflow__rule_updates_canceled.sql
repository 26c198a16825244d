-- One row per triggered pipeline whose updates keep being canceled, and not by a person.
select
    'updates_canceled' as rule,
    'ticket' as severity,
    pipeline_id,
    cast(null as string) as table_name,
    '' as subject,
    update_id,
    first_canceled_at as since,
    canceled_reason as reason,
    cancellations as observed_value,
    {{ lakeflow_monitor.threshold('canceled_updates') }} as threshold,
    'canceled updates' as unit,
    false as is_silence
from {{ ref('int_lakeflow__pipeline_status') }}
where keeps_being_canceled
