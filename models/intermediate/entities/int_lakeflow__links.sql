-- One row per pipeline: the address of its page, in two parts, so that an update's path can go between them.
select
    pipelines.pipeline_id,
    coalesce(workspaces.workspace_url, {{ lakeflow_monitor.literal(lakeflow_monitor.default_workspace_url()) }})
    || '/pipelines/' || pipelines.pipeline_id as pipeline_url,
    case
        when
            workspaces.workspace_url is null and pipelines.workspace_id is not null
            and min(pipelines.workspace_id) over () != max(pipelines.workspace_id) over ()
            then '?o=' || pipelines.workspace_id
        else ''
    end as url_query
from {{ ref('int_lakeflow__pipelines') }} as pipelines
left join {{ ref('stg_lakeflow__workspaces') }} as workspaces on pipelines.workspace_id = workspaces.workspace_id
