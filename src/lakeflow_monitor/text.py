"""Makes the text of a log or a user fit to be shown, in a terminal or a message."""

import io
import re
import sys
from collections.abc import Callable
from datetime import datetime
from itertools import accumulate

Escape = Callable[[str], str]

# With those that make the text after them run backwards.
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def print_any_character() -> None:
    """A name that the terminal cannot show must not end the run."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def alert_name(rule: str, pipeline: str | None, table: str | None) -> str:
    return one_line(rule + (f" on {pipeline}" if pipeline else "") + (f" ({table})" if table else ""))


def clock(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"


def one_line(text: str) -> str:
    return " ".join(text.split())


def shown(text: object, limit: int = 200) -> str:
    """On one line, with nothing that a terminal would obey."""
    return cut(one_line(str(text)), limit)


def cut(text: str, limit: int, escape: Escape = str) -> str:
    """The escaped text within the limit. It never ends in half of an escape."""
    pieces = [escape(character) for character in CONTROL_CHARACTER.sub("", text)[: limit + 1]]
    lengths = list(accumulate(map(len, pieces), initial=0))
    if lengths[-1] <= limit:
        return "".join(pieces)
    return "".join(pieces[: sum(length < limit for length in lengths[1:])]) + "…"
