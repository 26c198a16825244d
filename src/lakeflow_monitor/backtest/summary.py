"""What a backtest prints. Times are in the machine's zone, since nights are."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from lakeflow_monitor.backtest.addressees import NO_ROUTE, addressee
from lakeflow_monitor.backtest.comparison import compare
from lakeflow_monitor.notify.routes import Routes
from lakeflow_monitor.text import alert_name, shown
from lakeflow_monitor.warehouse import Row

DUSK_HOUR, DAWN_HOUR = 22, 7
NOISIEST = 10
LISTED = 15


@dataclass
class Outcome:
    steps: list[datetime]
    step: timedelta
    first_event_at: datetime
    # Each alert as it was when it was first shown, and again if it became a page later.
    news: list[Row]
    columns: list[str]
    history: list[Row]
    settings_problems: list[str]
    own_rules: list[str]

    @property
    def pages(self) -> list[Row]:
        return [row for row in self.history if row["paged_at"]]


def of_alerts(outcome: Outcome) -> list[str]:
    alerts = [row for row in outcome.history if row["shown_at"]]
    pages, closed = outcome.pages, sum(row["closed_at"] is not None for row in alerts)
    at_night = Counter(night_of(page["paged_at"]) for page in pages if is_at_night(page["paged_at"]))
    lines = [
        f"From {when(outcome.steps[0])} to {when(outcome.steps[-1])} {outcome.steps[-1].astimezone():%Z}, "
        f"with a build every {outcome.step // timedelta(minutes=1)} minutes:",
        f"{counted(len(pages), 'page')}, {at_night.total()} of them at night, "
        f"and {counted(len(alerts) - len(pages), 'ticket')}. "
        f"{closed} of these alerts closed, and {len(alerts) - closed} stayed open.",
    ]
    if first := sum(page["paged_at"] == outcome.steps[0] for page in pages):
        lines.append(f"The first build sent {counted(first, 'page')}, for what was already broken.")
    sections = ["\n".join(lines)]
    if alerts:
        sections += [
            tally("Owner", outcome.news, lambda row: row["owner"] or "(no owner)"),
            tally("Rule", outcome.news, lambda row: row["rule"]),
            tally("Noisiest pipelines", [row for row in outcome.news if row["pipeline_id"]], pipeline, NOISIEST),
        ]
    if at_night:
        sections.append(table([(f"Night of ({DUSK_HOUR}:00 to {DAWN_HOUR}:00)", "Pages"), *sorted(at_night.items())]))
    if pages:
        title = "Pages" if len(pages) <= LISTED else f"The last {LISTED} pages"
        latest = sorted(pages, key=lambda page: page["paged_at"])[-LISTED:]
        sections.append(table([(title, "Owner", "What", "Closed"), *((*about(page), ending(page)) for page in latest)]))
    return [section for section in sections if section]


def of_routes(outcome: Outcome, routes: Routes) -> str:
    text = tally("Told", outcome.news, lambda row: addressee(routes, row)) or "No route would have been told anything."
    if any(row["severity"] == "page" and addressee(routes, row) == NO_ROUTE for row in outcome.news):
        text += "\nSome pages would have reached nobody. Add a last route without `match`."
    return text


def of_comparison(outcome: Outcome, earlier: list[Row], path: Path) -> str:
    within = [page for page in earlier if outcome.steps[0] <= page["paged_at"] <= outcome.steps[-1]]
    found = compare(within, outcome.pages)
    lines = [
        f"Against {path}: {counted(len(found.added), 'page')} added, {len(found.removed)} removed, "
        f"{len(found.moved)} at another time or for another owner, and {found.same_count} the same."
    ]
    if outside := len(earlier) - len(within):
        lines.append(f"Left out, as outside these days: {counted(outside, 'page')} of that file.")
    moved = [
        ("~", *about(now), f"was {when(was['paged_at'])}, for {was['owner'] or '(no owner)'}")
        for was, now in found.moved
    ]
    added, removed = (
        [(sign, *about(page), "") for page in sorted(pages, key=lambda page: page["paged_at"])]
        for sign, pages in [("+", found.added), ("-", found.removed)]
    )
    return "\n".join(filter(None, [*lines, table([*added, *removed, *moved])]))


def of_limits(outcome: Outcome) -> str:
    known_days = (outcome.steps[0] - outcome.first_event_at).days
    limits = [
        "How late the source was. Each event counts from when it happened, so real pages can come later.",
        "Earlier settings, tags and lineage: today's apply. So do today's schedules, if they are from the REST API.",
        "Times when a log could not be read, or the monitor did not run.",
        "What on-call would have done about a page, beyond the snoozes that are stored.",
        f"What came and went between two steps. The first step knew {counted(known_days, 'day')} of history.",
    ]
    if outcome.own_rules:
        limits.append(f"Your own rules, which are not replayed: {', '.join(outcome.own_rules)}.")
    lines = ["What a backtest cannot know:", *(f"- {limit}" for limit in limits)]
    if problems := outcome.settings_problems:
        lines += ["", f"{counted(len(problems), 'setting')} did not apply:"]
        lines += [f"- {shown(problem, 300)}" for problem in problems[:LISTED]]
    return "\n".join(lines)


def tally(title: str, news: Iterable[Row], key: Callable[[Row], str], limit: int | None = None) -> str:
    """A ticket that became a page counts as the page, as it does in the totals."""
    latest = {(row["alert_id"], row["opened_at"]): row for row in news}.values()
    counts = Counter((key(row), row["severity"]) for row in latest)
    rows = {(name, counts[name, "page"], counts[name, "ticket"]) for name, _ in counts}
    ranked = sorted(rows, key=lambda row: (-row[1], -row[2], row[0]))[:limit]
    return table([(title, "Pages", "Tickets"), *ranked]) if ranked else ""


def table(rows: Sequence[Sequence[object]]) -> str:
    cells = [[shown(value, 60) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def about(page: Row) -> tuple[str, str, str]:
    table_name = page["table_name"] and page["table_name"].rpartition(".")[2]
    name = alert_name(page["rule"] or "", page["pipeline_name"] or page.get("pipeline_id"), table_name)
    return when(page["paged_at"]), page["owner"] or "(no owner)", name


def pipeline(row: Row) -> str:
    name = str(row["pipeline_name"] or row["pipeline_id"])
    return f"{name} ({row['environment']})" if row["environment"] else name


def ending(page: Row) -> str:
    return f"{when(page['closed_at'])}, {page['closed_because']}" if page["closed_at"] else "still open"


def is_at_night(moment: datetime) -> bool:
    return not DAWN_HOUR <= moment.astimezone().hour < DUSK_HOUR


def night_of(moment: datetime) -> str:
    return f"{moment.astimezone() - timedelta(hours=12):%Y-%m-%d %a}"


def when(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
