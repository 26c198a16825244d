-- One row per pipeline that is failing, down, stuck or overdue.
select statuses.pipeline_id
from {{ ref('int_lakeflow__pipeline_status') }} as statuses
left join {{ ref('int_lakeflow__pipeline_deadlines') }} as deadlines on statuses.pipeline_id = deadlines.pipeline_id
where statuses.consecutive_failures > 0 or statuses.is_down or statuses.is_stuck or deadlines.is_overdue
