version: 2

models:
  - name: outages
    description: >
      One row per outage that paged. What comes from its incidents is null once they no longer make an outage, as after a
      higher lakeflow_outage_pipelines. For errors that pipelines shared without a page, group error_events by root_cause_class.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_outages_holds
          arguments:
            grain: [outage_id]
            checks:
              - last_error_at >= started_at
            scope: audit
    columns:
      - name: outage_id
        data_type: string
        description: Its alert_id in alerts and alert_history.
      - name: error_class
        data_type: string
        description: The class of its commonest root cause.
      - name: started_at
        data_type: timestamp
        description: When the first of its updates failed.
      - name: last_error_at
        data_type: timestamp
        description: When the last of its updates failed.
      - name: pipeline_count
        data_type: bigint
        description: Pipelines that were hit.
      - {name: error_count, data_type: bigint, description: Its failed updates.}
      - name: pipeline_names
        data_type: string
        description: The pipelines that were hit, by name.
      - {name: category, data_type: string, description: "{{ doc('lakeflow_category') }}"}
      - {name: root_cause, data_type: string, description: "{{ doc('lakeflow_root_cause') }}"}
