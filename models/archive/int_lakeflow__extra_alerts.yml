version: 2

models:
  - name: int_lakeflow__extra_alerts
    description: One row per alert of the rules in lakeflow_extra_alerts. The hook at the end of a build keeps it.
