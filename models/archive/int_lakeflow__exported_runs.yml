version: 2

models:
  - name: int_lakeflow__exported_runs
    description: >-
      One row per destination and update that `lakeflow-monitor export` has sent. A position would not do, since an
      update can reach the marts in a later build than the one that loaded its ending.
    columns:
      - {name: destination, description: "The name given as --destination. Never an address."}
      - {name: run_key, description: "The ids of the pipeline and the update, with a space between."}
