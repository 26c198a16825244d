version: 2

models:
  - name: int_lakeflow__rule_results
    description: One row per fault that a rule has found, less those that another fault of the same pipeline explains.
    columns:
      - {name: is_silence, description: "{{ doc('lakeflow_is_silence') }}"}
      - {name: stops_pipeline, description: "Whether the fault keeps the whole pipeline from delivering, and so can explain one downstream."}

  - name: int_lakeflow__alert_conditions
    description: >
      One row per condition that held when the monitor last built, with one page for each cause across pipelines.
      The view alerts applies the wall clock and the snoozes to it.
