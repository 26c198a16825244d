version: 2

models:
  - name: int_lakeflow__alert_conditions
    description: >
      One row per condition that held when the monitor last built. The view alerts applies the wall clock to it.
    columns:
      - {name: is_silence, description: "{{ doc('lakeflow_is_silence') }}"}
