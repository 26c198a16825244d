version: 2

models:
  - name: table_impact
    description: >
      One row per table and table downstream of it, across pipelines, through up to 16 links. Retired pipelines and
      tables that are no longer defined are left out.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_table_impact_holds
          arguments:
            grain: [pipeline_id, table_name, downstream_pipeline_id, downstream_table_name]
            checks:
              - steps between 1 and 16
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
      - {name: table_name, data_type: string, description: "{{ doc('lakeflow_table_name') }}"}
      - name: downstream_pipeline_id
        data_type: string
        description: The pipeline that writes the downstream table. It can be the same one.
      - name: downstream_pipeline_name
        data_type: string
        description: That pipeline's newest name.
      - name: downstream_owner
        data_type: string
        description: That pipeline's owner. Null when it has none.
      - name: downstream_table_name
        data_type: string
        description: A table that reads table_name, directly or through others.
      - name: steps
        data_type: bigint
        description: The length of the shortest path, where 1 is a direct reader. A view is no step.
      - name: is_assumed
        data_type: boolean
        description: Whether every path rests on a link that names no table, such as depends_on. The table then may be affected.
      - name: downstream_tier
        data_type: string
        description: That pipeline's tier. Null when it has none.
