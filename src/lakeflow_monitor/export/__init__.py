"""Sends health, run durations, rows, lag and errors to an OpenTelemetry receiver, from where it last stopped."""

import argparse
import re
import sys
from datetime import UTC, datetime

from lakeflow_monitor import CommandError
from lakeflow_monitor.export.receiver import Receiver
from lakeflow_monitor.export.streams import STREAMS, Export
from lakeflow_monitor.secrets import Secrets, add_scope_option
from lakeflow_monitor.warehouse import OTHER_OPTIONS, Warehouse


def main(arguments: list[str]) -> int:
    options, dbt_options = make_parser().parse_known_args(arguments)
    secrets = Secrets(options.secret_scope)
    if options.headers is None:
        # The SDK reads this variable from the environment by itself.
        options.headers = "${OTEL_EXPORTER_OTLP_HEADERS}" if options.secret_scope else ""
    receiver = Receiver(secrets, options.endpoint, options.headers, options.timeout)

    problems = []
    with receiver, Warehouse(dbt_options) as warehouse:
        export = Export(warehouse, receiver, options.destination, options.since)
        for stream in (stream for stream in STREAMS if options.only in (None, stream.signal)):
            try:
                export.send(stream)
            except CommandError as error:
                problems.append(f"{stream.name}: {error}")
            print(f"{stream.name}: sent {export.sent[stream.name]} {stream.noun}")
    if receiver.rejected:
        problems.append(
            f"The receiver took the requests but rejected {receiver.rejected} of their points or records. OTLP forbids "
            "sending those again. Its own log says why."
        )
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lakeflow-monitor export", description=__doc__, epilog=OTHER_OPTIONS, allow_abbrev=False
    )
    add = parser.add_argument
    add(
        "--endpoint",
        metavar="URL",
        default="${OTEL_EXPORTER_OTLP_ENDPOINT}",
        help="the OTLP/HTTP address, without /v1/...; default: %(default)s",
    )
    add(
        "--headers",
        help="URL-encoded name=value pairs with commas between; default: ${OTEL_EXPORTER_OTLP_HEADERS}. "
        "With --secret-scope and no headers, pass ''",
    )
    add_scope_option(parser)
    add("--only", choices=["metrics", "logs"], help="send one of the two")
    add("--destination", metavar="NAME", type=name, default="default", help="each name keeps its own position")
    add("--since", metavar="TIME", type=moment, help="where a new destination starts; default: an hour ago")
    add("--timeout", metavar="SECONDS", type=seconds, default=30, help="for a request with its retries; default: 30")
    return parser


def name(text: str) -> str:
    if not re.fullmatch(r"[\w.-]{1,100}", text):
        raise argparse.ArgumentTypeError("give a short name, such as datadog. The address goes in --endpoint")
    return text


def moment(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError("give a date or a time, such as 2026-03-01 or 2026-03-01T09:00") from None
    # OTLP has no time before 1970.
    return max(time if time.tzinfo else time.replace(tzinfo=UTC), datetime.fromtimestamp(0, UTC))


def seconds(text: str) -> float:
    if not 0 < float(text) <= 3600:
        raise argparse.ArgumentTypeError("give a number of seconds above 0, and at most 3600")
    return float(text)
