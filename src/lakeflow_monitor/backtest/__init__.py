"""Replays the monitor's rules over past days, and says what would have paged. It sends nothing and changes nothing."""

import argparse
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from lakeflow_monitor import CommandError
from lakeflow_monitor.backtest import history_file, summary
from lakeflow_monitor.backtest.addressees import read_addressees
from lakeflow_monitor.backtest.monitor import Monitor
from lakeflow_monitor.backtest.project import compile_models
from lakeflow_monitor.backtest.replay import Replay
from lakeflow_monitor.progress import progress
from lakeflow_monitor.text import print_any_character
from lakeflow_monitor.warehouse import EPOCH, OTHER_OPTIONS

MOST_DAYS = 400
MOST_STEPS = 10_000


def main(arguments: list[str]) -> int:
    options, dbt_options = parse(arguments)
    print_any_character()
    # A mistake in a file should not wait for the end of a long replay.
    addressees = read_addressees(options.routes) if options.routes else None
    earlier = history_file.read_pages(options.against) if options.against else None
    if options.output:
        history_file.check_writable(options.output)
    try:
        outcome = backtest(dbt_options, timedelta(days=options.days), timedelta(minutes=options.step_minutes))
    except KeyboardInterrupt:
        raise CommandError(
            "Interrupted. Nothing was changed. Fewer --days or more --step-minutes are quicker."
        ) from None

    sections = summary.of_alerts(outcome)
    if addressees:
        sections.append(summary.of_routes(outcome, addressees))
    if earlier is not None:
        sections.append(summary.of_comparison(outcome, earlier, options.against))
    print(*sections, summary.of_limits(outcome), sep="\n\n")
    if options.output:
        history_file.write(options.output, outcome.columns, outcome.history)
        print(f"\nWrote {options.output}. Change a setting, and compare with --against {options.output}")
    else:
        print("\nFor every alert and its times, add --output FILE.csv")
    return 0


def parse(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        prog="lakeflow-monitor backtest", description=__doc__, epilog=OTHER_OPTIONS, allow_abbrev=False
    )
    parser.add_argument("--days", type=float, default=30, help="up to the monitor's last reading (default: 30)")
    parser.add_argument("--step-minutes", type=int, default=60, help="between two builds (default: 60)")
    parser.add_argument("--routes", type=Path, metavar="FILE", help="show who would have been told; needs no secret")
    parser.add_argument("--output", type=Path, metavar="FILE.csv", help="write every alert, as in alert_history")
    parser.add_argument("--against", type=Path, metavar="FILE.csv", help="compare with an earlier --output")
    options, dbt_options = parser.parse_known_args(arguments)
    if not 0 < options.days <= MOST_DAYS:
        raise CommandError(f"--days is {options.days:g}. Give more than 0, and at most {MOST_DAYS}.")
    if not 1 <= options.step_minutes <= 1440:
        raise CommandError(f"--step-minutes is {options.step_minutes}. Give from 1 to 1440.")
    if options.days * 1440 / options.step_minutes > MOST_STEPS:
        raise CommandError(f"That is over {MOST_STEPS:,} steps. Give fewer --days, or more --step-minutes.")
    return options, dbt_options


def backtest(dbt_options: list[str], length: timedelta, step: timedelta) -> summary.Outcome:
    with TemporaryDirectory(prefix="lakeflow-backtest-") as scratch:
        database = Path(scratch, "backtest.duckdb")
        with progress("Preparing the models", "monitor", 1):
            with Monitor(dbt_options) as monitor:
                copy = monitor.copy_to(Path(scratch))
            # The time between two steps is no outage of the monitor.
            stale_minutes = max(copy.vars["lakeflow_stale_minutes"], step // timedelta(minutes=1))
            nodes = compile_models(copy, database, lakeflow_stale_minutes=stale_minutes)
        steps = moments(max(copy.last_seen_at - length, copy.first_event_at), copy.last_seen_at, step)
        with Replay(database, nodes, copy.files) as replay:
            news = []
            with progress("Replaying", "step", len(steps)) as bar:
                for moment in steps:
                    replay.step(moment)
                    news += replay.rows("backtest_news")
                    bar.update()
            return summary.Outcome(
                steps,
                step,
                copy.first_event_at,
                news,
                columns=replay.columns("alert_history"),
                history=replay.rows("backtest_history"),
                settings_problems=[row["problem"] for row in replay.rows("settings_problems")],
                own_rules=copy.vars["lakeflow_extra_alerts"],
            )


def moments(start: datetime, end: datetime, step: timedelta) -> list[datetime]:
    """Whole steps of the clock, so that a later backtest meets the same moments, and then the end itself."""
    first, last = -((EPOCH - start) // step), (end - EPOCH) // step
    return sorted({EPOCH + step * count for count in range(first, last + 1)} | {end})
