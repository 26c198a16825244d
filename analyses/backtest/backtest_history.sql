-- Every alert of the replay, in the order in which they opened.
select * from {{ ref('alert_history') }}
order by opened_at, alert_id
