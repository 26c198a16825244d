version: 2

models:
  - name: cluster_usage
    description: |
      One row per update on a classic cluster that has workers: was the cluster the right size? A single-node cluster
      reports no task slots, and has no row. Each report sums up the minute before it, and the first one after the update's
      end still counts, so idle seconds lower the utilisation of a very short update.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_cluster_usage_holds
          arguments:
            grain: [pipeline_id, update_id]
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: update_id, data_type: string, description: "{{ doc('lakeflow_update_id') }}"}
      - name: sample_count
        data_type: bigint
        description: Reports on the cluster. Each sums up a minute, and the last is the one in which the update ended.
      - name: mean_utilisation
        data_type: double
        description: The mean share of task slots in use, from 0 to 1. Null when no report has it.
      - name: peak_utilisation
        data_type: double
        description: The highest share of task slots in use.
      - name: mean_queued_tasks
        data_type: double
        description: The mean number of tasks waiting for a slot.
      - name: min_executors
        data_type: bigint
        description: The fewest executors seen.
      - name: max_executors
        data_type: bigint
        description: The most executors seen.
      - name: max_requested_executors
        data_type: bigint
        description: The most executors that autoscaling asked for.
      - name: resize_count
        data_type: bigint
        description: Requests to resize the cluster.
      - name: failed_resize_count
        data_type: bigint
        description: Requests to resize that failed, wholly or in part.
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
