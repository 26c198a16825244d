"""The command line: picks a subcommand, and turns its outcome into an exit status."""

import argparse
import os
import sys
from importlib import import_module
from typing import NamedTuple

from lakeflow_monitor import CommandError


class Subcommand(NamedTuple):
    # It has main(arguments) -> int.
    module: str
    # What installs the libraries that it needs beside dbt.
    extra: str | None
    purpose: str


SUBCOMMANDS = {
    "preview": Subcommand("preview", "preview", "see your own pipelines, read-only, with nothing deployed"),
    "backtest": Subcommand("backtest", "preview", "what would have paged, and whom"),
    "notify": Subcommand("notify", "notify", "send each alert to its owner"),
    "status": Subcommand("on_call.status", None, "what is open, who has it, and what is snoozed"),
    "ack": Subcommand("on_call.ack", None, "take an alert, or add a note to it"),
    "snooze": Subcommand("on_call.snooze", None, "quiet some alerts for a time"),
    "unsnooze": Subcommand("on_call.unsnooze", None, "end a snooze"),
    "export": Subcommand("export", "export", "send metrics and errors to an OpenTelemetry receiver"),
    "report": Subcommand("report", "report", "write one HTML page on the state of the pipelines"),
}


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="lakeflow-monitor",
        description="Shows which Lakeflow pipelines are broken, and tells whoever is on call.",
        epilog="Each subcommand has its own --help, and takes dbt's flags, such as --project-dir and --target.",
    )
    choices = parser.add_subparsers(dest="subcommand", required=True)
    for name, subcommand in SUBCOMMANDS.items():
        choices.add_parser(name, help=subcommand.purpose)
    name = parser.parse_args(arguments[:1]).subcommand
    module, extra, _ = SUBCOMMANDS[name]
    try:
        return int(import_module(f"lakeflow_monitor.{module}").main(arguments[1:]))
    except ModuleNotFoundError as error:
        what, suffix = ("the extra", f"[{extra}]") if extra else ("the command again", "")
        print(
            f"lakeflow-monitor {name} needs the Python module {error.name}. Install {what} in one of these ways:\n"
            f"  pip install '<path of the checkout or wheel>{suffix}'\n"
            f"  pip install 'lakeflow-monitor{suffix} @ git+<URL of the repository>'",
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
