"""Reads each changed export on DuckDB, here because Python can catch the error of one bad file.

A file that DuckDB can stream is only proved readable, and collection then reads it directly. Any other is handed over
as one row per event, which is slower. What makes an event valid is decided in SQL, for every source alike.

Damage shows only where the format can show it: Parquet without page checksums can hide a changed byte, and a .zst file
that is cut off reads like a text that is cut off.
"""

import csv
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import IO, Any, NamedTuple

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

MIB = 2**20
LINE_LIMIT = 32 * MIB
DOCUMENT_LIMIT = 128 * MIB
BATCH_SIZE = 4 * MIB
TITLE_LINES = 100

SEPARATORS = [", ", "; ", ",", ";", "\t", "|"]
ID_COLUMNS = {"id", "pipeline_event_id"}
NEEDED_COLUMNS = [ID_COLUMNS, {"timestamp", "event_time"}, {"origin", "pipeline_id"}]
PAGE_KEYS = {"events", "next_page_token", "prev_page_token"}
UNDECODED_BYTE = re.compile("[\udc80-\udcff]")

NOT_UTF8 = "The line is not UTF-8. Save the file as UTF-8."
MISFIT = "The row does not have the columns of the header."
CUT_OFF = "The last row is cut off, or has a stray quote. If it is whole, check its quotes and add a line end."


class UnusableFileError(Exception):
    """Its message gives the cause and the fix."""


class Record(NamedTuple):
    """One event as JSON, or the text that could not be one."""

    raw_text: str
    problem: str | None = None


def model(dbt: Any, session: DuckDBPyConnection) -> DuckDBPyRelation:
    dbt.config(materialized="table")
    # The pre-hook compares the files with this table, and leaves lakeflow_changed_files.
    dbt.ref("int_lakeflow__collection_state")
    session.execute("""
        create or replace temp table lakeflow_file_reads (
            file_name string, mark string, form string, failure string, raw_text string, problem string
        )""")
    # Files are read on a connection of their own, since a bad one would abort dbt's transaction.
    with session.cursor() as files:
        for path, mark in session.execute("select file_name, mark from lakeflow_changed_files").fetchall():
            form, failure = read_file(session, files, path)
            session.execute(
                "insert into lakeflow_file_reads (file_name, mark, form, failure) "
                f"values ({literal(path)}, {literal(mark)}, {literal(form)}, {literal(failure)})"
            )
    return session.table("lakeflow_file_reads")


def read_file(session: DuckDBPyConnection, files: DuckDBPyConnection, path: str) -> tuple[str | None, str | None]:
    """Gives the file's form, or why it cannot be used. None of a failed file's records are kept."""
    try:
        form = streamed_form(files, path)
        if form is None:
            form, records = parse(read_lines(files, path))
            store(session, path, records)
        return form, None
    except UnusableFileError as error:
        failure = str(error)
    except UnicodeError as error:
        failure = f"It is cut off, or is neither UTF-8 nor UTF-16 ({error}). Save it again as UTF-8."
    except (duckdb.Error, OSError, EOFError, zlib.error) as error:
        cause = str(error).partition("\n")[0][:300].rstrip(". ")
        failure = f"It is damaged, misnamed or cannot be opened ({cause}). Export it again."
    session.execute(f"delete from lakeflow_file_reads where file_name = {literal(path)}")
    return None, failure


def streamed_form(session: DuckDBPyConnection, path: str) -> str | None:
    """The form in which DuckDB has just read the whole file, with nothing but events in it. None if there is none."""
    if path.lower().endswith(".parquet"):
        session.execute(f"select max(hash(columns(*))) from read_parquet({exact_path(path)})").fetchall()
        return "parquet"
    for form in ("newline_delimited", "array"):
        # An error that quotes bytes which are not UTF-8 arrives as a UnicodeError.
        with suppress(duckdb.Error, UnicodeError):
            # The search for a key spares nearly every line a second parse.
            others = session.execute(f"""
                select 1 from read_json_objects({exact_path(path)}, format = '{form}')
                where strlen(json) >= {16 * MIB} or not starts_with(json, chr(123)) or case
                    when contains(json, '"id"') and not contains(json, '"events"') then false
                    else not list_has_any(json_keys(json), {sorted(ID_COLUMNS)})
                end
                limit 1""").fetchall()
            if not others:
                break
    else:
        return None
    check_packing(session, path)
    return form


def check_packing(session: DuckDBPyConnection, path: str) -> None:
    """DuckDB skips gzip's checksum, and ends a torn Zstandard file at its last whole block without an error."""
    if path.lower().endswith(".gz"):
        with open_bytes(session, path) as file, gzip.open(file) as unpacked:
            unpacked.seek(0, io.SEEK_END)
    elif path.lower().endswith(".zst") and not any(read_zstandard_lines(session, path)):
        raise UnusableFileError("It unpacks to nothing: it may be cut off. Export it again.")


def open_bytes(session: DuckDBPyConnection, path: str) -> IO[bytes]:
    if "://" not in path:
        return open(path, "rb")
    # Only DuckDB has the credentials of an object store.
    return io.BytesIO(session.execute(f"select content from read_blob({exact_path(path)})").fetchall()[0][0])


def read_lines(session: DuckDBPyConnection, path: str) -> Iterator[str]:
    if path.lower().endswith(".zst"):
        yield from read_zstandard_lines(session, path)
        return
    with open_bytes(session, path) as file:
        yield from decode_lines(gzip.GzipFile(fileobj=file) if path.lower().endswith(".gz") else file)


def decode_lines(file: Any) -> Iterator[str]:
    """Lines with their ends. A byte that is not UTF-8 stays recognisable, so that it costs only its row."""
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    with io.TextIOWrapper(file, encoding, errors="surrogateescape", newline="") as text:
        while line := text.readline(LINE_LIMIT + 1):
            if len(line) > LINE_LIMIT:
                raise UnusableFileError(
                    f"It has a line longer than {LINE_LIMIT // MIB} MiB. Remove it, or export one event to a line."
                )
            yield line


def read_zstandard_lines(session: DuckDBPyConnection, path: str) -> Iterator[str]:
    """Python has no Zstandard before 3.14, so DuckDB unpacks it."""
    with session.cursor() as cursor:
        cursor.execute(f"""
            select concat(line, chr(10)) from read_csv(
                {exact_path(path)}, columns = struct_pack(line := 'varchar'), delim = chr(1), quote = '', escape = '',
                header = false, auto_detect = false, hive_partitioning = false, max_line_size = {LINE_LIMIT}
            )""")
        while row := cursor.fetchone():
            yield row[0]


def parse(lines: Iterator[str]) -> tuple[str, Iterator[Record]]:
    """The form and the records of a text. Its content decides, since a download can have any name."""
    head = take(lines, MIB)
    looks_like_json = False
    for index, line in enumerate(head[:TITLE_LINES]):
        if line.lstrip().startswith(("{", "[")):
            looks_like_json = True
            continue
        for separator in SEPARATORS:
            if line.count(separator) == line.count(separator[0]) and (
                names := header_names(line.split(separator, 999))
            ):
                return "delimited", delimited_records(chain(head[index + 1 :], lines), names, separator)
    if not looks_like_json and any(map(str.strip, head)):
        raise UnusableFileError(
            "It is not JSON, and has no header with the columns id, timestamp and origin. "
            "Export the event log with all its columns, as UTF-8."
        )
    return "json", json_records(chain(head, lines))


def json_records(lines: Iterator[str]) -> Iterator[Record]:
    """Records from JSON Lines, where a bad line costs only itself, or else from whole documents."""
    head = take(lines, MIB)
    filled = [line for line in head if line.strip()]
    if sum(map(holds_events, filled)) * 2 <= len(filled):
        head += take(lines, DOCUMENT_LIMIT - sum(map(len, head)) + 1)
        if sum(map(len, head)) > DOCUMENT_LIMIT:
            raise UnusableFileError(
                f"It is a JSON document larger than {DOCUMENT_LIMIT // MIB} MiB. Split it, or export JSON Lines."
            )
        try:
            records = list(document_records("".join(head)))
        except (ValueError, RecursionError) as error:
            if not any(map(holds_events, head)):
                raise UnusableFileError(
                    f"It is not valid JSON, whole or line by line ({error}): it may be cut off. Export it again."
                ) from error
        else:
            yield from records
            return
    for line in filter(str.strip, chain(head, lines)):
        yield from line_records(line.rstrip("\r\n").removeprefix("\ufeff"))


def holds_events(line: str) -> bool:
    with suppress(ValueError, RecursionError):
        value = json.loads(line.removeprefix("\ufeff"))
        return any(isinstance(event, dict) and ID_COLUMNS & event.keys() for event in events_in(value))
    return False


def line_records(line: str) -> list[Record]:
    if UNDECODED_BYTE.search(line):
        return [Record(line, NOT_UTF8)]
    with suppress(ValueError, RecursionError):
        value = json.loads(line)
        if (events := events_in(value)) != [value]:
            return [Record(to_json(event)) for event in events]
    return [Record(line)]


def document_records(text: str) -> Iterator[Record]:
    """Records from one or more JSON documents that follow each other."""
    if UNDECODED_BYTE.search(text):
        raise ValueError("it is not UTF-8")
    decoder, next_value, end = json.JSONDecoder(), re.compile(r"[^\s\ufeff]"), 0
    while start := next_value.search(text, end):
        document, end = decoder.raw_decode(text, start.start())
        yield from (Record(to_json(event)) for event in events_in(document))


def events_in(document: Any) -> list[Any]:
    """An array or a REST page gives its events. The last page of a listing can be empty."""
    if isinstance(document, list):
        return [event for item in document for event in events_in(item)]
    if isinstance(document, dict) and not ID_COLUMNS & document.keys():
        if isinstance(document.get("events"), list):
            return list(document["events"])
        if document.keys() <= PAGE_KEYS:
            return []
    return [document]


def header_names(cells: list[str]) -> list[str] | None:
    """The column names, if these cells are an event log's header. A blank or repeated name gives way to its place."""
    names: list[str] = []
    for place, cell in enumerate(cells, start=1):
        name = cell[:200].strip().strip("\"'\ufeff ").lower().replace(" ", "_")
        names.append(name if name and name not in names else f"cell_{place}")
    return names if all(needed.intersection(names) for needed in NEEDED_COLUMNS) else None


def quoting_of(sample: str, separator: str) -> str:
    """How the writer treats a quote, as its JSON cells show: most double it, Spark escapes it, a TSV may leave it."""
    openings = {"doubled": r'"\{\s*""', "escaped": r'"\{\s*\\"', "bare": r'\{ *"\w'}
    cell_start = f"(?m)(?:^|{re.escape(separator)})"
    return max(openings, key=lambda quoting: len(re.findall(cell_start + openings[quoting], sample)))


def delimited_records(lines: Iterator[str], names: list[str], separator: str) -> Iterator[Record]:
    """Records from the lines below a header. The header returns wherever downloads were joined."""
    head = take(lines, MIB)
    shortest_id = None
    for cells, text in split_rows(chain(head, lines), separator, quoting_of("".join(head), separator)):
        if cells is None:
            yield Record(text.rstrip("\r\n"), CUT_OFF)
        elif UNDECODED_BYTE.search(text):
            yield Record(text.rstrip("\r\n"), NOT_UTF8)
        elif repeated_header := header_names(cells):
            names = repeated_header
        elif any(cell.strip().lower() not in ("", "null") for cell in cells):
            event = to_json({name: cell_value(name, cell) for name, cell in zip(names, cells, strict=False)})
            if len(cells) < len(names) or "".join(cells[len(names) :]).strip():
                yield Record(event, MISFIT)
            elif names[-1] not in {*ID_COLUMNS, "pipeline_id"}:
                yield Record(event)
            elif text.endswith(("\r", "\n", '"')) or not is_cut_id(cells[-1], shortest_id):
                shortest_id = min(len(cells[-1]), shortest_id or LINE_LIMIT)
                yield Record(event)
            else:
                yield Record(text, CUT_OFF)


def split_rows(lines: Iterator[str], separator: str, quoting: str) -> Iterator[tuple[list[str] | None, str]]:
    """Each row's cells and text. A last row that cannot be split has no cells: its file may still be growing."""
    row_lines: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            row_lines.append(line)
            yield re.sub(r'(\\\\)|\\"', lambda found: found[1] or '""', line) if quoting == "escaped" else line

    csv.field_size_limit(LINE_LIMIT)
    reader = csv.reader(
        remembered(),
        delimiter=separator[0],
        skipinitialspace=separator.endswith(" "),
        quoting=csv.QUOTE_NONE if quoting == "bare" else csv.QUOTE_MINIMAL,
        strict=True,
    )
    try:
        for cells in reader:
            text = "".join(row_lines)
            if quoting == "escaped":
                # Spark escapes a backslash only between quotes. csv's escapechar would drop those of bare cells too.
                cells = [cell.replace("\\\\", "\\") if '"' in cell or f'"{cell}"' in text else cell for cell in cells]
            yield cells, text
            row_lines.clear()
    except csv.Error as error:
        # After a stray quote, nothing tells where the next row starts.
        if any(map(str.strip, lines)):
            raise UnusableFileError(
                f"The row that starts {reader.line_num - len(row_lines) + 1} line(s) below the header has a stray or "
                f"unclosed quote ({error}). Correct it, or export the file again."
            ) from error
        yield None, "".join(row_lines)


def is_cut_id(cell: str, shortest_above: int | None) -> bool:
    """A cut in any other cell is mended when the whole row arrives. A cut id would pass for another event."""
    if shortest_above is None:
        return re.fullmatch("[0-9a-f]{8}(-[-0-9a-f]{0,26})?", cell) is not None
    return len(cell) < shortest_above


def cell_value(name: str, cell: str) -> str | None:
    if cell.strip().lower() in ("", "null"):
        return None
    return cell if name == "message" else cell.strip()


def store(session: DuckDBPyConnection, path: str, records: Iterator[Record]) -> None:
    texts = (to_json(record._asdict()) for record in records)
    while batch := take(texts, BATCH_SIZE):
        session.execute(f"""
            insert into lakeflow_file_reads (file_name, raw_text, problem)
            select {literal(path)}, record ->> 'raw_text', record ->> 'problem'
            from unnest(string_split({literal(chr(10).join(batch))}, chr(10))) as batch (record)""")


def take(texts: Iterable[str], size: int) -> list[str]:
    """The next texts, until they reach a total size."""
    taken = []
    for text in texts:
        taken.append(text)
        size -= len(text)
        if size <= 0:
            break
    return taken


def to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def literal(text: str | None) -> str:
    """Text as SQL. Half of a character becomes "?", as on Spark. A bound parameter would make DuckDB import pandas."""
    return "null" if text is None else "'" + text.encode(errors="replace").decode().replace("'", "''") + "'"


def exact_path(path: str) -> str:
    """A listed path as SQL, with the characters of a glob escaped."""
    return literal(re.sub(r"[*?[]", r"[\g<0>]", path))
