select
    severity,
    rule,
    pipeline_name,
    table_name,
    owner,
    since,
    reason,
    link
from alerts
order by severity asc, since desc
