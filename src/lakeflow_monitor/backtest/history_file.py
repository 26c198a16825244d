"""The file of --output and --against: the rows of alert_history, for a spreadsheet."""

import csv
from datetime import UTC, datetime
from io import StringIO
from pathlib import Path

from charset_normalizer import from_bytes

from lakeflow_monitor import CommandError
from lakeflow_monitor.warehouse import Row

COMPARED = ("alert_id", "rule", "pipeline_name", "table_name", "owner", "paged_at")
# A spreadsheet takes text that starts so for a formula, unless an apostrophe comes first.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


def check_writable(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        was_there = path.exists()
        path.open("a").close()
        if not was_there:
            path.unlink()
    except OSError as error:
        raise CommandError(f"{path} cannot be written: {error.strerror}. Give --output another file.") from None


def write(path: Path, columns: list[str], history: list[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([columns, *([cell(row[name]) for name in columns] for row in history)])


def cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat().replace("+00:00", "Z")
    if isinstance(value, bool):
        return str(value).lower()
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def read_pages(path: Path) -> list[Row]:
    try:
        text = str(from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best() or "")
        delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
        header, *records = [*filter(any, csv.reader(StringIO(text, newline=""), delimiter=delimiter))] or [[]]
    except (OSError, csv.Error) as error:
        raise CommandError(f"{path} cannot be read: {error}. Give --against a file that --output wrote.") from None
    names = [name.strip().lower() for name in header]
    if missing := [name for name in COMPARED if name not in names]:
        raise CommandError(f"{path} has no column {missing[0]}. Give --against a file that --output wrote.")
    pages = []
    for record in records:
        cells = dict(zip(names, record, strict=False))
        row: Row = {name: cells.get(name, "").strip().removeprefix("'") or None for name in COMPARED}
        if row["paged_at"]:
            pages.append(row | {"paged_at": moment(path, row["paged_at"])})
    return pages


def moment(path: Path, text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        raise CommandError(
            f"{path} has {text[:40]!r} in paged_at. Write times such as 2026-03-01T12:00:00Z, or run --output again."
        ) from None
    return time if time.tzinfo else time.replace(tzinfo=UTC)
