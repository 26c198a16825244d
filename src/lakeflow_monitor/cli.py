"""The command line: picks a subcommand, and turns its outcome into an exit status."""

import argparse
import os
import sys
from importlib import import_module

from lakeflow_monitor import CommandError

# Each is a module with main(arguments) -> int, and an extra of the same name.
SUBCOMMANDS = {
    "notify": "send each alert to its owner",
    "export": "send metrics and errors to an OpenTelemetry receiver",
    "report": "write one HTML page on the state of the pipelines",
}


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="lakeflow-monitor",
        description="Reads the marts of the dbt package lakeflow_monitor.",
        epilog="Each subcommand has its own --help, and takes dbt's flags, such as --project-dir and --target.",
    )
    choices = parser.add_subparsers(dest="subcommand", required=True)
    for name, purpose in SUBCOMMANDS.items():
        choices.add_parser(name, help=purpose)
    name = parser.parse_args(arguments[:1]).subcommand
    try:
        return int(import_module(f"lakeflow_monitor.{name}").main(arguments[1:]))
    except ModuleNotFoundError as error:
        print(
            f"lakeflow-monitor {name} needs the Python module {error.name}. Install the extra in one of these ways:\n"
            f"  pip install '<path of the checkout or wheel>[{name}]'\n"
            f"  pip install 'lakeflow-monitor[{name}] @ git+<URL of the repository>'",
            file=sys.stderr,
        )
    except CommandError as error:
        print(error, file=sys.stderr)
    return 1


def main() -> None:
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:
        # A reader such as `head` has gone. Python would complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    # A Databricks task ignores what its entry point returns, and may take any SystemExit for a failure.
    if status:
        raise SystemExit(status)
