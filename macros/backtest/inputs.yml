version: 2

macros:
  - name: backtest_copy
    description: For the queries of `lakeflow-monitor backtest`. A model's copy, with all that it holds today.
  - name: own_relation
    description: For the queries of `lakeflow-monitor backtest`. The relation of one of the package's models, by name.
  - name: stored_format
    description: For the queries of `lakeflow-monitor backtest`. The number of the format that this release stores.
