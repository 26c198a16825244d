version: 2

models:
  - name: int_lakeflow__duration_days
    description: >
      One row per triggered pipeline, kind of refresh and UTC day: how long its unattended updates took to complete.
  - name: int_lakeflow__expectation_days
    description: >
      One row per pipeline, table, expectation and UTC day on which it checked rows: the share of them that failed.
  - name: int_lakeflow__volume_days
    description: >
      One row per pipeline, table and UTC day on which it ran: the rows that it moved, and whether the day is whole.
