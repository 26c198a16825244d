"""Signs in to Databricks without a dbt profile: as a job's own identity, or as the Databricks CLI would."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from lakeflow_monitor import CommandError

try:
    from databricks.sdk import WorkspaceClient
except ModuleNotFoundError:
    raise CommandError("--secret-scope and --warehouse-id need the adapter: pip install dbt-databricks") from None

# dbt scrubs a variable with this prefix from its output.
TOKEN_VARIABLE = "DBT_ENV_SECRET_LAKEFLOW_TOKEN"


@cache
def sign_in() -> WorkspaceClient:
    try:
        return WorkspaceClient()
    except ValueError as error:
        raise CommandError(
            f"Could not sign in to Databricks. Outside a job, set DATABRICKS_HOST and DATABRICKS_TOKEN.\n{error}"
        ) from None


def read_secret(scope: str, name: str) -> str:
    client = sign_in()
    try:
        return str(client.dbutils.secrets.get(scope, name))
    except Exception as error:  # Inside a job this is the runtime's dbutils, whose errors are Java's, with their stack.
        cause = re.split(r"\s*\n\s*(?:at |JVM stacktrace)", str(error))[0]
        raise CommandError(
            f"The secret {name} could not be read from the scope {scope}: {cause}\n"
            f"Store it with `databricks secrets put-secret {scope} {name}`, and give this identity READ on the scope."
        ) from None


@contextmanager
def dbt_options_for(warehouse_id: str, catalog: str, schema: str) -> Iterator[list[str]]:
    """dbt's flags for a temporary profile. Nothing is written to the project: it may be read-only."""
    config = sign_in().config
    # A host that serves several workspaces routes by this id. A profile of the CLI's may hold a word in its place.
    routing = f"?o={config.workspace_id}" if str(config.workspace_id).isdigit() else ""
    output = {
        "type": "databricks",
        "host": config.host.removeprefix("https://"),
        "http_path": f"/sql/1.0/warehouses/{warehouse_id}{routing}",
        "token": f"{{{{ env_var('{TOKEN_VARIABLE}') }}}}",
        "catalog": catalog,
        "schema": schema,
    }
    os.environ[TOKEN_VARIABLE] = config.authenticate()["Authorization"].removeprefix("Bearer ")
    try:
        with TemporaryDirectory() as folder:
            profiles = {"lakeflow_monitor": {"target": "databricks", "outputs": {"databricks": output}}}
            Path(folder, "profiles.yml").write_text(yaml.safe_dump(profiles))
            places = ["--profiles-dir", folder, "--target-path", folder, "--log-path", folder]
            yield [*places, "--profile", "lakeflow_monitor"]
    finally:
        del os.environ[TOKEN_VARIABLE]
