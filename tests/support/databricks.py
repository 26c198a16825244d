"""Points the real dbt-databricks adapter at local Spark, by standing in for its connector. No host is contacted."""

import re
from contextlib import ExitStack
from unittest import mock

from pyspark.sql import Row

from tests.support.project import SparkProject


class Cursor:
    query_id = active_command_id = None

    def __init__(self, connection):
        self.connection = connection
        self.description = None
        self.rows = []

    def execute(self, sql, parameters=None):
        assert not parameters
        # Spark has one catalog, and a SQL function cannot take a table.
        sql = re.sub(r"`hive_metastore`|\bhive_metastore\b|`system`", "spark_catalog", sql)
        sql = re.sub(r"event_log\(table\(([^)]*)\)\)", lambda call: f"{call[1][:-1]}_owner_log`", sql)
        frame = self.connection.spark.sql(sql)
        self.description = [(field.name, field.dataType.simpleString()) for field in frame.schema]
        self.rows = frame.collect()
        return self

    def answer(self, names, rows):
        self.description = [(name, "string") for name in names]
        self.rows = [Row(*names)(*row) for row in rows]
        return self

    def tables(self, catalog_name=None, schema_name=None, **_):
        spark = self.connection.spark
        views = {row.viewName for row in spark.sql(f"show views in {schema_name}").collect()}
        names = [row.tableName for row in spark.sql(f"show tables in {schema_name}").collect() if not row.isTemporary]
        return self.answer(
            ["TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME", "TABLE_TYPE"],
            [(catalog_name, schema_name, name, "VIEW" if name in views else "TABLE") for name in names],
        )

    def schemas(self, catalog_name=None, schema_name=None):
        names = [row[0] for row in self.connection.spark.sql("show schemas").collect()]
        found = [(name, catalog_name) for name in names if schema_name in (None, name)]
        return self.answer(["TABLE_SCHEM", "TABLE_CATALOG"], found)

    def fetchall(self):
        return self.rows

    def fetchmany(self, size):
        return self.rows[:size]

    def fetchone(self):
        return self.rows[0] if self.rows else None

    def close(self):
        pass


class Connection:
    def __init__(self, spark):
        self.spark = spark

    def cursor(self):
        return Cursor(self)

    def get_session_id_hex(self):
        return "local"

    def close(self):
        pass


class DatabricksProject(SparkProject):
    target = "databricks"

    def __init__(self, folder, spark):
        super().__init__(folder, spark)
        self.environment |= {
            "DATABRICKS_HOST": "localhost",
            "DATABRICKS_HTTP_PATH": "/sql/1.0/warehouses/local",
            "DATABRICKS_TOKEN": "unused",
            "LAKEFLOW_CATALOG": "hive_metastore",
        }

    def dbt(self, *command, **options):
        from dbt.adapters.databricks.spog.probe import HostMetadata

        with ExitStack() as patches:
            for name, stand_in in {
                "databricks.sql.connect": lambda **_: Connection(self.spark),
                "dbt.adapters.databricks.credentials.DatabricksCredentials.authenticate": mock.MagicMock(),
                "dbt.adapters.databricks.spog.probe.probe_host": lambda _: HostMetadata(host_type=None),
            }.items():
                patches.enter_context(mock.patch(name, stand_in))
            return super().dbt(*command, **options)
