"""The functions of the Python model that reads exports, called without dbt."""

import csv
import io
import json
import tracemalloc

import duckdb
import pytest

from models.readers import int_lakeflow__file_reads as reader

ORIGIN = '{"pipeline_id":"p"}'
MESSAGES = ['"orders" is not a table', 'ends in "', "C:\\logs\\new", " padded ", "a, b; c|d", "né \u2028 😀", "''"]


def records(text):
    return list(reader.parse(reader.decode_lines(io.BytesIO(text.encode())))[1])


def events(text):
    return [json.loads(record.raw_text) for record in records(text) if not record.problem]


def rows(messages):
    return [
        {"id": f"event-{index}", "timestamp": "2026-03-12T10:00:00Z", "message": message, "origin": ORIGIN}
        for index, message in enumerate(messages)
    ]


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([rows[0], *(row.values() for row in rows)])
    return text.getvalue()


def last_in(rows, column):
    return [{name: row[name] for name in sorted(row, key=column.__eq__)} for row in rows]


@pytest.mark.parametrize(
    "dialect",
    [
        {},
        {"delimiter": "\t"},
        {"delimiter": "\t", "quoting": csv.QUOTE_NONE, "quotechar": None},
        {"delimiter": ";", "lineterminator": "\r"},
        {"doublequote": False, "escapechar": "\\", "quoting": csv.QUOTE_ALL},
    ],
)
def test_a_message_comes_back_as_it_was_written(dialect):
    assert events(written(rows(MESSAGES), **dialect)) == rows(MESSAGES)


def test_a_backslash_that_spark_left_alone_is_kept():
    text = "id,timestamp,message,origin\n" + r'1,now,\\server\logs\,"{\"pipeline_id\":\"p\"}"'
    assert [(event["message"], event["origin"]) for event in events(text)] == [("\\\\server\\logs\\", ORIGIN)]


def test_a_space_after_every_separator_is_not_part_of_a_cell():
    text = 'id, timestamp, message, origin\n1, now, started, "{""pipeline_id"":""p""}"\n'
    assert [(event["message"], event["origin"]) for event in events(text)] == [("started", ORIGIN)]


@pytest.mark.parametrize("last", ["message", "origin"])
@pytest.mark.parametrize("place", [0, 1])
def test_an_unclosed_quote_swallows_no_row(place, last):
    saved = last_in(rows(["first", "second", "third", "fourth"]), last)
    text = written(saved).replace(saved[place]["message"], '"Update started')
    with pytest.raises(reader.UnusableFileError, match=rf"starts {place + 1} line\(s\) below the header"):
        records(text)


def test_a_row_cut_inside_quotes_costs_only_itself():
    text = written(rows(["first", "second"]))[:-12]
    assert events(text) == rows(["first"])
    assert records(text)[-1].problem == reader.CUT_OFF


@pytest.mark.parametrize("column", ["id", "timestamp", "message", "origin"])
def test_a_whole_last_row_needs_no_line_end(column):
    saved = last_in(rows(["first", "second"]), column)
    assert events(written(saved).rstrip()) == saved


def test_a_cut_id_is_not_taken_for_another_event():
    saved = last_in(rows(["first", "second"]), "id")
    assert events(written(saved).rstrip()[:-1]) == saved[:1]
    alone = [{**saved[0], "id": "01234567-89ab-cdef-0123-456789abcdef"}]
    assert [events(written(alone).rstrip()[:end]) for end in (-1, None)] == [[], alone]


def test_joined_downloads_may_order_their_columns_differently():
    first, second = rows(["first", "second"])
    assert events(written([first]) + "\ufeff" + written(last_in([second], "id"))) == [first, second]


def test_a_bad_json_line_reaches_sql_as_it_was_written():
    lines = ['{"id": "1"}', '{"id": "cut', '{"id": "cut \\ud83d"}', "[" * 100_000]
    assert [record.raw_text for record in records("\n".join(lines))] == lines


def test_a_document_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(reader, "DOCUMENT_LIMIT", 2 * reader.MIB)
    with pytest.raises(reader.UnusableFileError, match="document larger than 2 MiB"):
        records(json.dumps({"events": rows(["x" * reader.MIB] * 3)}, indent=2))


def test_a_line_past_the_limit_is_refused_without_being_read(tmp_path):
    path = tmp_path / "long.jsonl"
    with path.open("wb") as file:
        file.truncate(250 * reader.MIB)
        file.write(b'{"id": "')
    tracemalloc.start()
    with pytest.raises(reader.UnusableFileError, match="line longer than 32 MiB"):
        reader.parse(reader.read_lines(None, str(path)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 * reader.MIB


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ('{"id": "1", "message": "events"}\n{"pipeline_event_id": "2"}', "newline_delimited"),
        ('[{"id": "1"},\n{"id": "2"}]', "array"),
        ('{"events": [{"id": "1"}]}', None),
        ('{"id": "1"}\n{}', None),
        ('{"id": "1"}\n{"id": "cut', None),
    ],
)
def test_duckdb_streams_a_file_that_holds_nothing_but_events(tmp_path, text, form):
    (tmp_path / "log.json").write_text(text)
    assert reader.streamed_form(duckdb.connect(), str(tmp_path / "log.json")) == form
