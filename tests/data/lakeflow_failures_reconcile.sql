-- Every failed update is in error_rates and in one incident, and those of the open incident are in run_health.
with counts as (
    select
        pipeline_id,
        count(*) as in_updates,
        0 as in_rates,
        0 as in_incidents,
        0 as in_open,
        0 as in_health
    from {{ ref('int_lakeflow__updates') }}
    where is_real and outcome = 'FAILED'
    group by pipeline_id
    union all
    select
        pipeline_id,
        0 as in_updates,
        updates_failed as in_rates,
        0 as in_incidents,
        0 as in_open,
        0 as in_health
    from {{ ref('error_rates') }}
    where updates_failed > 0
    union all
    select
        pipeline_id,
        0 as in_updates,
        0 as in_rates,
        attempts as in_incidents,
        case when status = 'open' then attempts else 0 end as in_open,
        0 as in_health
    from {{ ref('incidents') }}
    union all
    select
        pipeline_id,
        0 as in_updates,
        0 as in_rates,
        0 as in_incidents,
        0 as in_open,
        consecutive_failures as in_health
    from {{ ref('run_health') }}
)

select pipeline_id
from counts
group by pipeline_id
having sum(in_updates) != sum(in_rates) or sum(in_updates) != sum(in_incidents) or sum(in_open) != sum(in_health)
