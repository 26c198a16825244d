"""A project on the real dbt-databricks adapter, with local Spark in the warehouse's place."""

from tests.support.project import SparkProject
from tools.databricks_stand_in import ENVIRONMENT, databricks_on


class DatabricksProject(SparkProject):
    target = "databricks"

    def __init__(self, folder, spark):
        super().__init__(folder, spark)
        self.environment |= ENVIRONMENT

    def dbt(self, *command, **options):
        with databricks_on(self.spark):
            return super().dbt(*command, **options)
