"""Raw events, in one file for each slice of time.

A file appears only when it is whole, and its name says which time it has settled. So the names are all the state there
is, and an interrupted fetch can leave no hole. An event that is fetched twice is stored once by collection.
"""

import gzip
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

ENDING = ".jsonl.gz"
STAMP = "%Y%m%dT%H%M%SZ"
# Events can be written long after their time, so the newest hours are fetched again by the next run.
UNSETTLED = timedelta(hours=3)

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


class Span(NamedTuple):
    """From start, and before end."""

    start: datetime
    end: datetime


def last_days(days: int) -> Span:
    """Every pipeline is read up to this one moment, so that none looks late for having been fetched first."""
    now = datetime.now(UTC).replace(microsecond=0)
    return Span(now - timedelta(days=days), now)


def iso(moment: datetime) -> str:
    return f"{moment:%Y-%m-%dT%H:%M:%S}.000Z"


def settled_spans(folder: Path) -> list[Span]:
    """Those of the files in and below the folder, oldest first."""
    spans = []
    for path in folder.rglob(f"*{ENDING}"):
        with suppress(ValueError):
            start, end = map(datetime.fromisoformat, path.name.removesuffix(ENDING).split("-"))
            spans.append(Span(start, end))
    return sorted(spans)


def missing_slices(folder: Path, wanted: Span, longest: timedelta) -> Iterator[Span]:
    """What the folder lacks. That starts at its oldest file, so that a long pause between runs leaves no hole."""
    settled = settled_spans(folder)
    position = min([wanted.start, *(span.start for span in settled)])
    for span in [*settled, Span(wanted.end, wanted.end)]:
        while position < min(span.start, wanted.end):
            end = min(position + longest, span.start, wanted.end)
            yield Span(position, end)
            position = end
        position = max(position, span.end)


def store_slice(folder: Path, span: Span, now: datetime, batches: Iterable[list[str]]) -> None:
    settled_end = max(span.start, min(span.end, now - UNSETTLED))
    store(folder / f"{span.start:{STAMP}}-{settled_end:{STAMP}}{ENDING}", batches)


def store(path: Path, batches: Iterable[list[str]]) -> None:
    """Writes all the lines or none. With no line the file is empty, and not even gzip, which spares reading it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(".partial-" + path.name.removesuffix(ENDING))
    filled = filter(None, batches)
    try:
        with partial.open("wb") as file:
            if first := next(filled, None):
                with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file) as packed:
                    for lines in chain([first], filled):
                        packed.write("\n".join([*lines, ""]).encode(errors="replace"))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]
