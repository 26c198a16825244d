"""Points the real dbt-databricks adapter at local Spark, by standing in for its connector. No host is contacted."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, Self
from unittest import mock

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import Row

ENVIRONMENT = {
    "DATABRICKS_HOST": "localhost",
    "DATABRICKS_HTTP_PATH": "/sql/1.0/warehouses/local",
    "DATABRICKS_TOKEN": "unused",
    "LAKEFLOW_CATALOG": "hive_metastore",
}
DIAGNOSTICS = re.compile(r"get diagnostics condition 1 (\w+) = message_text")
HANDLER = re.compile(r"declare exit handler for .*? end;", re.DOTALL)


class Cursor:
    query_id = active_command_id = None

    def __init__(self, connection: "Connection") -> None:
        self.connection = connection
        self.description: list[tuple[str, str]] | None = None
        self.rows: list[Any] = []

    def execute(self, sql: str, parameters: object = None) -> Self:
        assert not parameters
        self.connection.on_statement(sql)
        # Spark has one catalog, and a SQL function cannot take a table.
        sql = re.sub(r"`hive_metastore`|\bhive_metastore\b|`system`", "spark_catalog", sql)
        sql = re.sub(r"event_log\(table\(([^)]*)\)\)", lambda call: f"{call[1][:-1]}_owner_log`", sql)
        # Spark has only the older way to describe a column.
        sql = re.sub(r"COMMENT ON COLUMN (\S+)\.(`\w+`) IS ", r"alter table \1 alter column \2 comment ", sql)
        return self.run_with_diagnostics(sql) if DIAGNOSTICS.search(sql) else self.run(sql)

    def run(self, sql: str) -> Self:
        frame = self.connection.spark.sql(sql)
        self.description = [(field.name, field.dataType.simpleString()) for field in frame.schema]
        self.rows = frame.collect()
        return self

    def run_with_diagnostics(self, script: str) -> Self:
        """Spark lacks GET DIAGNOSTICS. So a script runs without its handlers, and if it fails, again with the error."""
        try:
            return self.run(HANDLER.sub("", script))
        except (PySparkException, Py4JJavaError) as error:
            root_cause = str(error).rpartition("Caused by: ")[2].strip().splitlines()[0]
            text = f"decode(X'{root_cause.encode().hex()}', 'utf-8')"
            return self.run(DIAGNOSTICS.sub(rf"set \1 = {text}", script))

    def answer(self, names: list[str], rows: Sequence[tuple[object, ...]]) -> Self:
        self.description = [(name, "string") for name in names]
        self.rows = [Row(*names)(*row) for row in rows]
        return self

    def tables(self, catalog_name: str | None = None, schema_name: str | None = None, **_: object) -> Self:
        self.connection.on_statement("A listing of tables")
        spark = self.connection.spark
        views, names = set(), []
        if spark.catalog.databaseExists(schema_name):
            views = {row.viewName for row in spark.sql(f"show views in {schema_name}").collect()}
            tables = spark.sql(f"show tables in {schema_name}").collect()
            names = [row.tableName for row in tables if not row.isTemporary]
        return self.answer(
            ["TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME", "TABLE_TYPE"],
            [(catalog_name, schema_name, name, "VIEW" if name in views else "TABLE") for name in names],
        )

    def schemas(self, catalog_name: str | None = None, schema_name: str | None = None) -> Self:
        self.connection.on_statement("A listing of schemas")
        names = [row[0] for row in self.connection.spark.sql("show schemas").collect()]
        found = [(name, catalog_name) for name in names if schema_name in (None, name)]
        return self.answer(["TABLE_SCHEM", "TABLE_CATALOG"], found)

    def fetchall(self) -> list[Any]:
        return self.rows

    def fetchmany(self, size: int) -> list[Any]:
        return self.rows[:size]

    def fetchone(self) -> Any:
        return self.rows[0] if self.rows else None

    def close(self) -> None:
        pass


class Connection:
    def __init__(self, spark: Any, on_statement: Callable[[str], object]) -> None:
        self.spark = spark
        self.on_statement = on_statement

    def cursor(self) -> Cursor:
        return Cursor(self)

    def get_session_id_hex(self) -> str:
        return "local"

    def close(self) -> None:
        pass


@contextmanager
def databricks_on(spark: Any, on_statement: Callable[[str], object] = lambda _: None) -> Iterator[None]:
    """While this lasts, the databricks target runs on the session. `on_statement` sees each statement first."""
    from dbt.adapters.databricks.spog.probe import HostMetadata

    stand_ins: dict[str, Any] = {
        "databricks.sql.connect": lambda **_: Connection(spark, on_statement),
        "dbt.adapters.databricks.credentials.DatabricksCredentials.authenticate": mock.MagicMock(),
        "dbt.adapters.databricks.spog.probe.probe_host": lambda _: HostMetadata(host_type=None),
    }
    with ExitStack() as patches:
        for name, stand_in in stand_ins.items():
            patches.enter_context(mock.patch(name, stand_in))
        yield
