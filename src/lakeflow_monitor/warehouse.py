"""One dbt start, then any number of cheap reads and writes on its connection."""

import argparse
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any, Self

from lakeflow_monitor import CommandError

PACKAGE = "lakeflow_monitor"
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# The years 1000 to 9000, in microseconds.
EARLIEST, LATEST = -30_610_224_000_000_000, 221_845_392_000_000_000
# For the end of a subcommand's --help.
OTHER_OPTIONS = (
    "Other options go to dbt, such as --project-dir, --profiles-dir, --target and --vars. "
    "--folder names a preview's folder instead; outside a dbt project, ./lakeflow-preview is the default. "
    "On Databricks, --warehouse-id, --catalog and --schema can stand in for a profile."
)
DEFAULT_FOLDER = Path("lakeflow-preview")
# The file that makes a folder a preview's, and says whose logs it holds.
PREVIEW_MARK = "preview.json"
# A preview's profile finds its database by this variable, from any directory.
FOLDER_VARIABLE = "LAKEFLOW_PREVIEW_FOLDER"
# In a clone, nothing in models/custom can then stop the command.
OWN_VARS = {"lakeflow_custom_models": False}
# Those vars are not a clone's build's, so one cache of the parsed project would serve neither.
OWN_TARGET = "lakeflow-monitor"

Row = dict[str, Any]


class WarehouseError(CommandError):
    """dbt could not start, or a statement failed."""


class Warehouse:
    """`with Warehouse(dbt_options) as warehouse`. dbt's state is global: open one at a time, on one thread."""

    def __init__(self, dbt_options: list[str]) -> None:
        self._given = dbt_options

    def __enter__(self) -> Self:
        from dbt.adapters.factory import get_adapter

        with ExitStack() as stack:
            self._options = with_profile(stack, with_folder(stack, self._given))
            started = start_dbt(stack, self._options)
            self._config, self._manifest = started["runtime_config"], started["manifest"]
            if PACKAGE not in self._config.load_dependencies():
                raise WarehouseError(
                    f"The dbt project {self._config.project_name} does not have the package {PACKAGE}. "
                    "Add it to packages.yml and run dbt deps, or pass --project-dir."
                )
            self._adapter = get_adapter(self._config)
            if self._adapter.type() == "duckdb":
                # Otherwise the file stays locked until the process ends.
                stack.callback(self._adapter.connections.close_all_connections)
            stack.enter_context(self._adapter.connection_named(PACKAGE))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def project_dir(self) -> Path:
        return Path(self._config.project_root).resolve()

    @property
    def vars(self) -> dict[str, Any]:
        """The --vars in force. Those of dbt_project.yml are not among them."""
        return dict(self._config.cli_vars)

    @property
    def dbt_options(self) -> list[str]:
        """The options with which dbt itself finds this project and target, for as long as the warehouse is open."""
        return list(self._options)

    def analyses(self, folder: str) -> list[str]:
        """The names of the package's analyses in one folder of analyses/."""
        nodes = self._manifest.nodes.values()
        return [node.name for node in nodes if node.fqn[:3] == [PACKAGE, "analysis", folder]]

    def rows(self, analysis_name: str, /, **arguments: Any) -> list[Row]:
        """Runs one of the package's analyses, which sees each argument as a Jinja variable.

        A column ending in _at is microseconds there, and a UTC datetime here.
        """
        from dbt.compilation import Compiler

        node = self._manifest.nodes.get(f"analysis.{PACKAGE}.{analysis_name}")
        if node is None:
            fix = "Install it and this command from the same revision."
            if is_preview(self.project_dir):
                fix = "Run lakeflow-monitor preview again, which brings its folder up to date."
            raise WarehouseError(f"The dbt package has no analysis {analysis_name}. {fix}")
        with explained(f"The marts could not be read for {analysis_name}. Run dbt build on this target first."):
            compiled = Compiler(self._config).compile_node(deepcopy(node), self._manifest, arguments, write=False)
            _, table = self._adapter.execute(compiled.compiled_code, fetch=True)
        return [{column: plain(column, value) for column, value in row.items()} for row in table]

    def call(self, macro_name: str, /, **arguments: Any) -> Any:
        """Runs one of the package's macros, commits, and returns what the macro did. Arguments are never rendered."""
        with explained(
            f"The macro {macro_name} failed. Check that this target is built, and that you may write to it."
        ):
            result = self._adapter.execute_macro(macro_name, project=PACKAGE, kwargs=arguments)
            if self._adapter.connections.get_thread_connection().transaction_open:
                self._adapter.connections.commit()
        return result


def plain(column: str, value: Any) -> Any:
    if value is not None and column.endswith("_at"):
        # One row's absurd time must not end the command.
        return EPOCH + timedelta(microseconds=min(max(int(value), EARLIEST), LATEST))
    return float(value) if isinstance(value, Decimal) else value


def micros(moment: datetime) -> int:
    """The way back, for a macro's argument."""
    return (moment - EPOCH) // timedelta(microseconds=1)


@contextmanager
def explained(advice: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each adapter lets some of its driver's own errors through.
        raise WarehouseError(f"{advice}\n{error}") from error


def is_preview(folder: Path) -> bool:
    return os.path.isfile(folder / PREVIEW_MARK) and os.path.isdir(folder / "dbt_packages" / PACKAGE)


def preview_options(folder: Path) -> list[str]:
    """Each is spelled out, since dbt's environment variables may be set for another project."""
    return ["--project-dir", str(folder), "--profiles-dir", str(folder), "--profile", "preview", "--target", "preview"]


def with_folder(stack: ExitStack, options: list[str]) -> list[str]:
    """Adds dbt's options for a preview's folder, where one is named, is the project, or is all there is."""
    from dbt.cli.resolvers import default_project_dir

    parser = argparse.ArgumentParser(prog="lakeflow-monitor", add_help=False, allow_abbrev=False)
    parser.add_argument("--folder", type=Path)
    named, dbt_options = parser.parse_known_args(options)
    parser.add_argument("--project-dir", type=Path)
    given = parser.parse_known_args(dbt_options)[0].project_dir
    if named.folder and given:
        raise CommandError("--folder and --project-dir both name a project. Give one of them.")
    if named.folder and not is_preview(named.folder):
        raise CommandError(f"{named.folder} holds no preview. Make one with lakeflow-monitor preview --folder.")

    given = given or os.environ.get("DBT_ENGINE_PROJECT_DIR") or os.environ.get("DBT_PROJECT_DIR")
    folder = Path(named.folder or given or default_project_dir())
    if not (named.folder or given or (folder / "dbt_project.yml").exists()):
        folder = DEFAULT_FOLDER
        if not is_preview(folder):
            raise CommandError(
                "There is no dbt project here, and no preview. "
                "Run lakeflow-monitor preview first, or give --folder or --project-dir."
            )
    if not is_preview(folder):
        return dbt_options
    os.environ[FOLDER_VARIABLE] = str(folder.resolve())
    stack.callback(os.environ.pop, FOLDER_VARIABLE, None)
    return [*preview_options(folder.resolve()), *dbt_options]


def with_profile(stack: ExitStack, options: list[str]) -> list[str]:
    """Databricks writes a profile for a dbt task but none for a Python task, which names its warehouse instead."""
    parser = argparse.ArgumentParser(prog="lakeflow-monitor", add_help=False, allow_abbrev=False)
    for flag in ("--warehouse-id", "--catalog", "--schema"):
        parser.add_argument(flag)
    place, dbt_options = parser.parse_known_args(options)
    if not any(vars(place).values()):
        return dbt_options
    if not all(vars(place).values()):
        raise CommandError("--warehouse-id, --catalog and --schema go together. Give all three, or use a dbt profile.")
    from lakeflow_monitor.workspace import dbt_options_for

    with explained("The warehouse cannot be reached."):
        return [*stack.enter_context(dbt_options_for(**vars(place))), *dbt_options]


def start_dbt(stack: ExitStack, options: list[str]) -> dict[str, Any]:
    """Runs `dbt parse`. dbt drops its adapter when a command's context closes, so the stack holds that open."""
    from click import ClickException
    from dbt.cli.exceptions import ExceptionExit
    from dbt.cli.main import cli

    parse = cli.commands["parse"]
    try:
        # dbt forgets the project's wish for no usage statistics where it cannot read the profile.
        arguments = ["--log-level", "none", "--no-write-json", "--no-send-anonymous-usage-stats", *options]
        context = stack.enter_context(parse.make_context("parse", arguments, cli.make_context("dbt", ["parse"])))
        context.params["vars"] = OWN_VARS | context.params["vars"]
        context.params["target_path"] = str(Path(context.params["target_path"] or "target", OWN_TARGET))
        context.obj = {}
        parse.invoke(context)
    except ExceptionExit as error:
        raise WarehouseError(
            f"dbt could not load the project or its profile.\n{cause(error.exception, context.params)}"
        ) from error
    except ClickException as error:
        raise CommandError(f"{error.format_message()}\n{OTHER_OPTIONS}") from error
    return dict(context.obj)


def cause(error: Exception, options: dict[str, Any]) -> str:
    """dbt does not name a file that it cannot decode. The error holds the file's bytes."""
    if isinstance(error, UnicodeDecodeError):
        project = Path(options["project_dir"])
        for path in (path for ending in ("csv", "sql", "yml", "yaml", "md") for path in project.rglob(f"*.{ending}")):
            if path.is_file() and path.stat().st_size == len(error.object) and path.read_bytes() == error.object:
                name = path.relative_to(project).as_posix()
                return f'{name} is not UTF-8. Save it again as UTF-8, or in Excel as "CSV UTF-8".'
    return str(error)
