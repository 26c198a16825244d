-- One row per open alert, for the preview's summary. Those of the whole fleet come first, and then the newest.
select
    severity,
    rule,
    coalesce(pipeline_name, pipeline_id, 'The fleet') as subject,
    reason
from {{ ref('lakeflow_monitor', 'alerts') }}
order by pipeline_id is not null, since desc nulls last, alert_id asc
