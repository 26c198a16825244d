version: 2

macros:
  - name: test_is_fresh
    description: >
      Fails unless a pipeline has refreshed the table in time, by the wall clock or lakeflow_as_of. Put it on the source
      or model that yours selects from, and dbt build skips yours while it fails. A stream is as old as its last
      progress and its backlog. The failing row has the `reason`.
    arguments:
      - {name: model, type: relation, description: "What the test is put on. dbt passes it, and it is not read."}
      - name: table_name
        type: string
        description: >
          In any case, with or without backticks. A short name must fit one table in production. A copy outside
          production needs its whole name.
      - {name: hours, type: any, description: "How old its last refresh may be, such as 24 or 0.5."}
