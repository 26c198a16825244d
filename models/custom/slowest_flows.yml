version: 2

models:
  - name: slowest_flows
    description: >
      One row per flow that has completed: how long it takes, and its share of its pipeline's flow time. A worked
      example for your own models. See docs/add-a-model.md.
    config:
      # Only so that a project that installs the package does not get this example. Yours need no such line.
      enabled: "{{ (project_name == 'lakeflow_monitor') | as_bool }}"
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_slowest_flows_holds
          arguments:
            grain: [pipeline_id, flow_name]
            checks:
              - time_share between 0 and 1
    columns:
      - {name: pipeline_id, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: flow_name, description: "{{ doc('lakeflow_flow_name') }}"}
      - name: run_count
        description: Completed runs of the flow.
      - {name: median_duration_seconds, description: "{{ doc('lakeflow_median_duration_seconds') }}"}
      - name: time_share
        description: "The flow's median duration over the sum of its pipeline's."
