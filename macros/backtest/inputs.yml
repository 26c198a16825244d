version: 2

macros:
  - name: backtest_copy
    description: For the queries of `lakeflow-monitor backtest`. A model's copy, with all that it holds today.
