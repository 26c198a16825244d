"""The report's charts, as inline SVG. Matplotlib escapes every label."""

import io
import warnings
from collections import defaultdict
from datetime import UTC, datetime, timedelta

import matplotlib
from markupsafe import Markup
from matplotlib import dates, ticker
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from lakeflow_monitor.warehouse import Row

WINDOW = timedelta(days=2)
COLORS = {"completed": "#4c9a6a", "other": "#a9b0b8", "open": "#5b8fd6", "failed": "#c8372d"}
matplotlib.rcParams.update(
    {
        "svg.fonttype": "none",
        # A name with dollars in it is no formula.
        "text.parse_math": False,
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": "#a9b0b8",
    }
)


def day_number(moment: datetime) -> float:
    return float(dates.date2num(moment))  # type: ignore[no-untyped-call]


def time_axes(end: datetime, inches: float) -> tuple[Figure, Axes]:
    """Every chart has the same margins, so that their hours line up."""
    figure = Figure(figsize=(11, inches + 0.7))
    axes = figure.add_axes((0.2, 0.4 / (inches + 0.7), 0.76, inches / (inches + 0.7)))
    axes.set_xlim(day_number(end - WINDOW), day_number(end + timedelta(hours=1)))
    axes.xaxis.set_major_locator(dates.HourLocator(byhour=range(0, 24, 6), tz=UTC))  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_formatter(dates.DateFormatter("%d %b %H:%M", tz=UTC))  # type: ignore[no-untyped-call]
    axes.grid(axis="x", color="#e6e9ec")
    axes.set_axisbelow(True)
    return figure, axes


def finish(figure: Figure, axes: Axes) -> Markup:
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=4, frameon=False, borderpad=0, borderaxespad=0.2)
    text = io.StringIO()
    with warnings.catch_warnings():
        # The browser draws the text, with its own fonts.
        warnings.filterwarnings("ignore", "Glyph")
        figure.savefig(text, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    return Markup(text.getvalue()[text.getvalue().index("<svg") :])


def timeline(pipelines: list[Row], runs: list[Row], end: datetime) -> Markup:
    """A line for each pipeline, and a bar for each run, no thinner than can be seen."""
    figure, axes = time_axes(end, 0.22 * len(pipelines))
    lines = {pipeline["pipeline_id"]: line for line, pipeline in enumerate(pipelines)}
    bars = defaultdict(list)
    for run in runs:
        if (line := lines.get(run["pipeline_id"])) is not None:
            start = day_number(run["started_at"])
            bars[run["outcome"]].append([(start, line), (start + max(run["duration_seconds"], 600) / 86400, line)])
    for outcome, color in COLORS.items():
        name = "canceled, abandoned or validation" if outcome == "other" else outcome
        axes.add_collection(LineCollection(bars[outcome], colors=color, linewidths=9, label=name), autolim=False)
    names = [" ".join(pipeline["pipeline"].split()) for pipeline in pipelines]
    axes.set_yticks(range(len(names)), [name if len(name) <= 28 else f"{name[:14]}…{name[-13:]}" for name in names])
    axes.set_ylim(len(names) - 0.4, -0.6)
    return finish(figure, axes)


def hourly(rows: list[Row], end: datetime, series: dict[str, str]) -> Markup:
    """Stacked bars by hour. `series` gives each column's colour."""
    figure, axes = time_axes(end, 1.1)
    hours = [day_number(row["hour_at"]) for row in rows]
    base = [0] * len(rows)
    for column, color in series.items():
        heights = [row[column] for row in rows]
        axes.bar(hours, heights, 0.9 / 24, base, align="edge", color=color, label=column.replace("_", " "))
        base = [below + height for below, height in zip(base, heights, strict=True)]
    axes.set_ylim(0, max([1, *base]) * 1.05)
    axes.yaxis.set_major_locator(ticker.MaxNLocator(3, integer=True))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    return finish(figure, axes)
