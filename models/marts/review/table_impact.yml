version: 2

models:
  - name: table_impact
    description: |
      One row per table and table downstream of it, across pipelines, through up to 16 links. A view uses up a link, but is
      no step and has no row. Retired pipelines and tables that are no longer defined are left out. A link comes from:

      - a flow's newest definition. An input that its pipeline does not define is looked up by full name in the others;
      - a gateway, from each staged table to its target in the ingestion pipeline;
      - lakeflow_lineage_table. A read that names no target links to every table of the reader;
      - depends_on, from every table of one pipeline to every table of the other, unless one of the above links the two.

      The real logs that we have seen name only inputs of the same pipeline, so set the lineage table or depends_on to see
      across pipelines. A path through anything but a monitored pipeline, such as a notebook or a catalog view, is not
      followed.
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
