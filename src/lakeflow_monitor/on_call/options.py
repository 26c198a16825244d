"""What the command lines of these subcommands share."""

import argparse
from itertools import pairwise

from lakeflow_monitor.text import print_any_character
from lakeflow_monitor.warehouse import OTHER_OPTIONS


def parser(name: str, usage: str, description: str) -> argparse.ArgumentParser:
    print_any_character()
    return argparse.ArgumentParser(
        prog=f"lakeflow-monitor {name}",
        usage=f"%(prog)s {usage}",
        description=description,
        epilog=OTHER_OPTIONS,
        allow_abbrev=False,
    )


def text(value: str) -> str:
    """Bytes that are not UTF-8 reach Python as halves of characters, which no database takes."""
    if not value.strip():
        raise argparse.ArgumentTypeError("it is empty")
    return value.strip().encode(errors="replace").decode()


def parse_with_id(flags: argparse.ArgumentParser, arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """The options with alert_id, and dbt's. As a positional, argparse would take the `prod` of `--target prod`."""
    options, others = flags.parse_known_args(arguments)
    options.alert_id = None
    for index, (before, word) in enumerate(pairwise(["", *others])):
        if word.strip() and not word.startswith("-") and (not before.startswith("-") or "=" in before):
            options.alert_id = text(others.pop(index))
            break
    return options, others
