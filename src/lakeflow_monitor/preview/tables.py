"""Loads raw files into the schema `raw` of the database, in the shapes of the system tables."""

from datetime import datetime
from importlib.resources import files
from pathlib import Path

import duckdb

from lakeflow_monitor import CommandError
from lakeflow_monitor.preview.client import cause
from lakeflow_monitor.preview.folder import Vars
from lakeflow_monitor.preview.slices import Span, iso


def load(folder: Path, raw_files: dict[str, list[Path]], *scripts: str, **variables: str | datetime | None) -> None:
    """Fills the tables of sql/tables.sql, each from its files, and then runs further scripts of that folder."""
    database = folder / "lakeflow.duckdb"
    try:
        with duckdb.connect(database, config={"memory_limit": "2GB", "preserve_insertion_order": False}) as connection:
            connection.execute("set timezone = 'UTC'; begin")
            connection.execute(script("tables"))
            for table, paths in raw_files.items():
                columns = {row[0]: row[1] for row in connection.execute(f"describe {table}").fetchall()}
                # DuckDB takes each path for a pattern.
                if filled := [escaped(path) for path in paths if path.exists() and path.stat().st_size]:
                    connection.execute(
                        f"insert into {table} from read_json($paths, columns = $columns, format = 'newline_delimited', "
                        "hive_partitioning = false, maximum_object_size = 33554432)",
                        {"paths": filled, "columns": columns},
                    )
            for name, value in variables.items():
                connection.execute(f"set variable {name} = $value", {"value": value})
            for name in scripts:
                connection.execute(script(name))
            connection.execute("commit")
    except duckdb.Error as error:
        raise CommandError(
            f"{database} could not be loaded: {cause(error)} Close any program that has it open, and run this again."
        ) from error


def escaped(path: Path) -> str:
    return "".join(f"[{letter}]" if letter in "*?[" else letter for letter in str(path.resolve()))


def script(name: str) -> str:
    return files("lakeflow_monitor.preview").joinpath("sql", f"{name}.sql").read_text(encoding="utf-8")


def workspace_vars(host: str, wanted: Span) -> Vars:
    """The logs are judged as of the fetch, since nothing is known of the time after it."""
    return {
        "lakeflow_as_of": iso(wanted.end),
        "lakeflow_workspace_url": host,
        **{f"lakeflow_{name}_table": f"raw.{name}" for name in ("pipelines", "jobs", "update_timeline", "workspaces")},
    }
