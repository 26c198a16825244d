-- Each alert is whole, and listed once. As the pager (dbt test --selector pager), this also fails while a page is open.
{{ config(tags=['lakeflow_pager']) }}

with checked_alerts as (
    select
        alert_id,
        rule,
        pipeline_name,
        reason,
        case
            when count(*) over (partition by alert_id) > 1 then 'one row per alert_id'
            when alert_id is null or since is null or reason is null then 'an alert has an id, a start and a reason'
            when severity not in ('page', 'ticket') then 'an alert is a page or a ticket'
            when severity = 'page' and {{ lakeflow_monitor.is_asked_for('pager') | lower }} then 'no page is open'
        end as failed_check
    from {{ ref('lakeflow_monitor', 'alerts') }}
)

select * from checked_alerts
where failed_check is not null
