"""Runs the queries in analyses/report through dbt, so that every target can be read."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from tools.dbt_process import invoke

Rows = list[dict[str, Any]]


def plain(column: str, value: Any) -> Any:
    if value is not None and column.endswith("_at"):
        return datetime.fromtimestamp(int(value) / 1e6, UTC)
    return float(value) if isinstance(value, Decimal) else value


def read_marts(dbt_options: list[str]) -> dict[str, Rows]:
    """Each query's rows, by its name without the prefix."""
    result = invoke(["show", "--select", "path:analyses/report", "--limit", "-1", "--log-level", "none", *dbt_options])
    if not result.success:
        cause = result.exception or next(outcome.message for outcome in result.result if outcome.status == "error")
        raise SystemExit(f"The marts could not be read. Run dbt build on this target first.\n{cause}")
    return {
        outcome.node.name.removeprefix("report_"): [
            {column: plain(column, value) for column, value in row.items()} for row in outcome.agate_table
        ]
        for outcome in result.result
    }
