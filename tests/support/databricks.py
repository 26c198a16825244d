"""A project on the real dbt-databricks adapter, with local Spark in the warehouse's place."""

from tests.support.project import SparkProject
from tools.databricks_stand_in import ENVIRONMENT, databricks_on


class DatabricksProject(SparkProject):
    target = "databricks"

    def __init__(self, folder, spark):
        super().__init__(folder, spark)
        self.environment |= ENVIRONMENT
        self.inner_schema = f"{self.schema}_inner"

    def relations_in(self, schema):
        rows = self.query(f"show tables in {schema}") if self.spark.catalog.databaseExists(schema) else []
        return {row["tableName"] for row in rows if not row["isTemporary"]}

    def relations(self):
        return self.relations_in(self.schema) | self.relations_in(self.inner_schema)

    def schema_of(self, model):
        return self.inner_schema if model in self.relations_in(self.inner_schema) else self.schema

    def dbt(self, *command, **options):
        with databricks_on(self.spark):
            return super().dbt(*command, **options)
