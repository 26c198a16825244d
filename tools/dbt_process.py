"""Runs dbt, and Spark for it, inside this process."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from tools import ROOT

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


def start_spark(folder: Path, **overrides: str) -> "SparkSession":
    """Spark with Delta, set up as the spark target does it. dbt then finds this session and uses it."""
    if not shutil.which("java"):
        raise SystemExit("Spark needs Java 17, and there is no java on PATH. Install it, or run `make test-quick`.")
    from pyspark.sql import SparkSession

    keep_ansi_mode_on()
    profile = yaml.safe_load((ROOT / "profiles/profiles.yml").read_text())["lakeflow_monitor"]["outputs"]["spark"]
    options = {**profile["server_side_parameters"], "spark.sql.warehouse.dir": str(folder), **overrides}
    return SparkSession.builder.master("local[2]").config(map=options).getOrCreate()


def keep_ansi_mode_on() -> None:
    """A SQL warehouse runs in ANSI mode, which dbt-spark switches off whatever the profile says."""
    from dbt.adapters.spark.connections import SparkCredentials

    check_credentials = SparkCredentials.__post_init__

    def check_and_restore(credentials: Any) -> None:
        check_credentials(credentials)
        credentials.server_side_parameters["spark.sql.ansi.enabled"] = "true"

    SparkCredentials.__post_init__ = check_and_restore


def copy_project(folder: Path) -> Path:
    """A copy whose seeds, target and logs are its own."""
    for name in ("analyses", "docs/site", "macros", "models", "profiles", "samples", "seeds", "tests/data"):
        shutil.copytree(ROOT / name, folder / name)
    for name in (".dbtignore", "dbt_project.yml", "selectors.yml"):
        shutil.copy(ROOT / name, folder / name)
    return folder


def invoke(arguments: list[str], **runner_options: Any) -> Any:
    """Runs one dbt command, and lets go of its DuckDB file."""
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner
    from dbt.deprecations import reset_deprecations

    # dbt counts them for the whole process, and would report those of another project again.
    reset_deprecations()
    try:
        return dbtRunner(**runner_options).invoke(arguments)
    finally:
        if DuckDBConnectionManager._ENV is not None:
            DuckDBConnectionManager._ENV.close()
        DuckDBConnectionManager.close_all_connections()
