lakeflow_monitor:
  target: demo
  outputs:
    # The bundled sample, in a file of its own.
    demo:
      type: duckdb
      path: demo.duckdb
      threads: 1

    # Exported logs on one machine.
    duckdb:
      type: duckdb
      path: "{{ env_var('LAKEFLOW_DUCKDB_PATH', 'lakeflow.duckdb') }}"
      schema: main
      threads: 1
      config_options:
        memory_limit: "{{ env_var('LAKEFLOW_DUCKDB_MEMORY', '4GB') }}"

    # Spark with Delta, in this process. For a cluster, replace method and host with its Thrift connection, which is untested.
    spark:
      type: spark
      method: session
      host: localhost
      schema: "{{ env_var('LAKEFLOW_SCHEMA', 'lakeflow_monitor') }}"
      threads: 10
      server_side_parameters:
        spark.jars.packages: io.delta:delta-spark_4.2_2.13:4.4.1
        spark.sql.extensions: io.delta.sql.DeltaSparkSessionExtension
        spark.sql.catalog.spark_catalog: org.apache.spark.sql.delta.catalog.DeltaCatalog
        spark.driver.host: 127.0.0.1
        spark.driver.bindAddress: 127.0.0.1
        spark.driver.memory: 4g
        # Each broadcast join takes a page, however few its rows. At Spark's 64 MB, views read side by side fill the heap.
        spark.buffer.pageSize: 1m
        spark.driver.extraJavaOptions: -XX:+UseParallelGC -XX:ReservedCodeCacheSize=512m
        spark.sql.artifact.isolation.enabled: "false"
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        spark.sql.ui.explainMode: simple
        spark.sql.maxPlanStringLength: "2048"
        spark.sql.codegen.cache.maxEntries: "5000"
        spark.log.level: FATAL
        spark.sql.shuffle.partitions: "2"
        spark.databricks.delta.snapshotPartitions: "1"

    databricks:
      type: databricks
      host: "{{ env_var('DATABRICKS_HOST') }}"
      http_path: "{{ env_var('DATABRICKS_HTTP_PATH') }}"
      # A token wins. Without one, a client's id and secret sign in a service principal. Without those, a browser opens.
      token: "{{ env_var('DATABRICKS_TOKEN', '') }}"
      auth_type: oauth
      client_id: "{{ env_var('DATABRICKS_CLIENT_ID', '') }}"
      client_secret: "{{ env_var('DATABRICKS_CLIENT_SECRET', '') }}"
      catalog: "{{ env_var('LAKEFLOW_CATALOG', 'main') }}"
      schema: "{{ env_var('LAKEFLOW_SCHEMA', 'lakeflow_monitor') }}"
      threads: 16
