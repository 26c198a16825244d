resources:
  dashboards:
    lakeflow_dashboard:
      display_name: Lakeflow monitor
      warehouse_id: ${var.warehouse_id}
      dataset_catalog: ${var.catalog}
      dataset_schema: ${var.schema}
      embed_credentials: false
      # Written by `make generated` from the SQL and the layout beside it.
      file_path: dashboard/monitor.lvdash.json
