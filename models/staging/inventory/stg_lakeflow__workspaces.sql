-- One row per workspace whose address is known, from lakeflow_workspace_urls or else the inventory.
with addresses as (
    select
        workspace_id,
        nullif(trim({{ lakeflow_monitor.json_text('fields', 'listed.workspace_url') }}), '') as workspace_url,
        2 as precedence
    from {{ ref('stg_lakeflow__inventory') }}
    where part = 'workspaces'
    {% for workspace_id, url in lakeflow_monitor.setting('workspace_urls').items() %}
        union all
        select
            {{ lakeflow_monitor.literal(workspace_id) }} as workspace_id,
            {{ lakeflow_monitor.literal(url) }} as workspace_url,
            1 as precedence
    {% endfor %}
)

select
    workspace_id,
    -- An address from the browser ends in a path or ?o=.
    coalesce({{ lakeflow_monitor.regex_group('workspace_url', '^([a-z]+://)') }}, 'https://')
    || {{ lakeflow_monitor.regex_group('workspace_url', '^(?:[a-z]+://)?([^/?#]+)') }} as workspace_url
from addresses
where workspace_url is not null
qualify row_number() over (partition by workspace_id order by precedence, addresses.workspace_url) = 1
