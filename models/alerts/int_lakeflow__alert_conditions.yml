version: 2

models:
  - name: int_lakeflow__rule_results
    description: One row per fault that a rule has found, less those that another fault of the same pipeline explains.
    columns:
      - {name: is_silence, description: "{{ doc('lakeflow_is_silence') }}"}
      - {name: stops_pipeline, description: "Whether the fault keeps the whole pipeline from delivering, and so can explain one downstream."}

  - name: int_lakeflow__faults
    description: One row per fault, under the id that its alert was first given, with the fault upstream that explains it.
    columns:
      - {name: is_told, description: Whether it is a page and is not muted.}

  - name: int_lakeflow__outage_members
    description: One row per fault that is part of an outage, with the id that the outage was first given.
    columns:
      - {name: is_snoozed, description: Whether the outage is.}

  - name: int_lakeflow__alert_conditions
    description: One row per condition that held when the monitor last built, with one page for each cause across pipelines.
