select
    rule,
    pipeline_name,
    owner,
    count(paged_at) as pages,
    count(*) as openings,
    max(opened_at) as last_opened_at
from alert_history
where shown_at is not null and opened_at >= current_timestamp() - interval 30 days
group by rule, pipeline_name, owner
order by pages desc, openings desc
