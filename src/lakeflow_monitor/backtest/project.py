"""Has dbt build an empty monitor in a scratch folder, and compile its models once for every step."""

import json
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import duckdb
import yaml

from lakeflow_monitor import CommandError
from lakeflow_monitor.backtest.monitor import Copy
from lakeflow_monitor.warehouse import PACKAGE, Row, micros

# The models are compiled for this moment, which their SQL then has as one number. A variable takes its place.
PLACEHOLDER = datetime(2345, 6, 7, 8, 9, 11, tzinfo=UTC)
CLOCK = "getvariable('clock')"
LOG_COLUMNS = ("id", "timestamp", "origin", "event_type", "level", "message", "details")
SELECTION = ["--select", "+alert_history", "+settings_problems", "--indirect-selection", "empty"]


@dataclass
class Node:
    relation: str | None
    materialized: str
    unique_key: list[str]
    sql: str
    parents: set[str]


def compile_models(copy: Copy, database: Path, **overrides: Any) -> dict[str, Node]:
    """The models that the alerts' history needs, and the backtest's own queries, by name."""
    project = scratch_project(copy, database)
    create_inputs(database, copy.settings)
    variables = {
        **copy.vars,
        **overrides,
        "lakeflow_as_of": PLACEHOLDER.isoformat(),
        "lakeflow_sources": [{"table": "today.no_events"}],
        "lakeflow_settings_table": bool(copy.settings) and "today.settings",
        "lakeflow_extra_alerts": [],
        "lakeflow_custom_models": False,
        "lakeflow_unit_tests": False,
    }
    options = [
        *("--project-dir", str(project), "--profiles-dir", str(project), "--profile", PACKAGE, "--target", "backtest"),
        *(
            "--target-path",
            str(project / "target"),
            "--log-path",
            str(project / "logs"),
            "--vars",
            json.dumps(variables),
        ),
        *("--log-level", "none", "--log-level-file", "none", "--no-write-json", "--no-send-anonymous-usage-stats"),
    ]
    dbt(["seed", *options])
    dbt(["run", *SELECTION, *options])
    # Only now that the incremental models and the log exist do they compile as for a later build.
    manifest = dbt(["parse", *options])
    dbt(["compile", *SELECTION, "--select", "analysis.backtest", *options], manifest)
    compiled = [
        node for node in manifest.nodes.values() if node.resource_type in ("model", "analysis") and node.compiled
    ]
    return {node.name: as_node(node) for node in compiled}


def as_node(node: Any) -> Node:
    if node.fqn[1] in ("readers", "archive"):
        # Collection has already happened.
        return Node(node.relation_name, "ledger", [], "", set())
    return Node(
        node.relation_name,
        node.config.materialized,
        [key] if isinstance(key := node.config.unique_key, str) else key or [],
        node.compiled_code.replace(str(micros(PLACEHOLDER)), CLOCK),
        {parent.rpartition(".")[2] for parent in node.depends_on_nodes},
    )


def scratch_project(copy: Copy, database: Path) -> Path:
    """The package alone, so that no hook or model of the user's project runs."""
    project = database.with_name("project")
    for name in ("analyses", "macros", "models", "seeds"):
        shutil.copytree(copy.package / name, project / name, ignore=shutil.ignore_patterns("custom"))
    shutil.copyfile(copy.package / "dbt_project.yml", project / "dbt_project.yml")
    for name, path in copy.seeds.items():
        shutil.copyfile(path, project / f"seeds/{name}.csv")
    outputs = {"backtest": {"type": "duckdb", "path": str(database), "threads": 1}}
    (project / "profiles.yml").write_text(yaml.safe_dump({PACKAGE: {"outputs": outputs}}))
    return project


def create_inputs(database: Path, settings: list[Row]) -> None:
    """A log without events, since collection needs a source, and the copy of lakeflow_settings_table."""
    with duckdb.connect(database) as connection:
        connection.execute("create schema today")
        connection.execute(f"create table today.no_events ({', '.join(f'{name} varchar' for name in LOG_COLUMNS)})")
        if settings:
            path = database.with_name("settings.json")
            path.write_text(json.dumps(settings, default=str))
            columns = dict.fromkeys(settings[0], "varchar")
            connection.execute("create table today.settings as from read_json(?, columns = ?)", [str(path), columns])


def dbt(arguments: list[str], manifest: Any = None) -> Any:
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    outcome = dbtRunner(manifest=manifest).invoke(arguments)
    DuckDBConnectionManager.close_all_connections()
    if not outcome.success:
        failed = [result.message for result in getattr(outcome.result, "results", []) if result.status == "error"]
        raise CommandError(f"The models could not be prepared on DuckDB.\n{outcome.exception or failed[0]}")
    return outcome.result
