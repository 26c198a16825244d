-- One row per change to a table's columns, query or expectations.
{{ config(grants=lakeflow_monitor.grants()) }}

select
    changes.pipeline_id,
    changes.table_name,
    changes.update_id,
    changes.changed_at,
    changes.change_type,
    changes.name,
    changes.old_value,
    changes.new_value,
    changes.description,
    pipelines.pipeline_name,
    pipelines.owner
from {{ ref('int_lakeflow__changes') }} as changes
inner join {{ ref('int_lakeflow__pipelines') }} as pipelines on changes.pipeline_id = pipelines.pipeline_id
where changes.table_name is not null
