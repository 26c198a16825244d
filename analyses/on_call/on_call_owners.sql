-- One row per owner of a pipeline.
select distinct owner from {{ ref('lakeflow_monitor', 'run_health') }}
where owner is not null
