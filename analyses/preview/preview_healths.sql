-- One row per health that a pipeline has, for the preview's summary. One that is retired or deleted is counted apart.
with verdicts as (
    select
        case when is_retired then 'retired' else health end as verdict,
        observed_until
    from {{ ref('lakeflow_monitor', 'run_health') }}
)

select
    verdict,
    count(*) as pipeline_count,
    {{ lakeflow_monitor.micros('max(observed_until)') }} as observed_at
from verdicts
group by verdict
order by verdict in ('healthy', 'retired'), pipeline_count desc, verdict asc
