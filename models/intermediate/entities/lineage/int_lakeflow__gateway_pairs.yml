version: 2

models:
  - name: int_lakeflow__gateway_pairs
    description: One row per ingestion pipeline and the gateway that stages its changes.
