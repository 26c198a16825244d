version: 2

models:
  - name: int_lakeflow__alert_log
    description: One row each time an alert opens, which alert_history shows. The hook at the end of a build keeps it.
