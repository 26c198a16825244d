version: 2

models:
  - name: table_lineage
    description: |
      One row per flow and input, as the pipeline's newest update defined them. An update that failed while starting defines
      only some flows, so it counts only if none has got to run. A flow that reads only outside data has a null input. To
      follow tables across pipelines, use table_impact.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_table_lineage_holds
          arguments:
            grain: [pipeline_id, flow_name, input_name, table_name, flow_type]
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: update_id, data_type: string, description: "{{ doc('lakeflow_update_id') }}"}
      - {name: flow_name, data_type: string, description: "{{ doc('lakeflow_flow_name') }}"}
      - {name: flow_type, data_type: string, description: "{{ doc('lakeflow_flow_type') }}"}
      - name: input_name
        data_type: string
        description: A table or view of the same pipeline that the flow reads. Null when it reads only outside data.
      - {name: table_name, data_type: string, description: "{{ doc('lakeflow_table_name') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
