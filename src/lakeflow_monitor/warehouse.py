"""One dbt start, then any number of cheap reads and writes on its connection."""

import argparse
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
    "On Databricks, --warehouse-id, --catalog and --schema can stand in for a profile."
)

Row = dict[str, Any]


class WarehouseError(CommandError):
    """dbt could not start, or a statement failed."""


class Warehouse:
    """`with Warehouse(dbt_options) as warehouse`. dbt's state is global: open one at a time, on one thread."""

    def __init__(self, dbt_options: list[str]) -> None:
        self._options = dbt_options

    def __enter__(self) -> Self:
        from dbt.adapters.factory import get_adapter

        with ExitStack() as stack:
            started = start_dbt(stack, with_profile(stack, self._options))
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
            raise WarehouseError(
                f"The dbt package has no analysis {analysis_name}. Install it and this command from the same revision."
            )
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
        # In a clone, nothing in models/custom can then stop the command.
        context.params["vars"] = {"lakeflow_custom_models": False, **context.params["vars"]}
        # Those vars are not the build's, so one cache of the parsed project would serve neither.
        context.params["target_path"] = str(Path(context.params["target_path"] or "target", "lakeflow-monitor"))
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
