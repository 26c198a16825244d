"""Files as people save them, all in one folder, in one build. Each form holds a pipeline of its own."""

import csv
import gzip
import io
import json
import os
import re
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pytest
from dbt_common.exceptions import DbtRuntimeError

from tests.collection.logs import ids, log_with, one_run
from tests.support.compare import comparable
from tests.support.project import NOW, DuckProject


def lines(events, end="\n"):
    return "".join(json.dumps(event, ensure_ascii=False) + end for event in events)


def rest(events):
    """As the REST API gives them: details as an object, and no null fields."""
    return [comparable({**event, "details": json.loads(event["details"])}) for event in events]


def sheet(events, null="", header=str, order=list, **dialect):
    names = order(events[0])
    text = io.StringIO()
    writer = csv.writer(text, **dialect)
    writer.writerow(map(header, names))
    for event in events:
        cells = (event[name] for name in names)
        writer.writerow(
            null if cell is None else json.dumps(cell) if isinstance(cell, dict) else cell for cell in cells
        )
    return text.getvalue()


def bare_tsv(events):
    rows = [events[0], *(event.values() for event in events)]
    return "".join(
        "\t".join(json.dumps(cell) if isinstance(cell, dict) else cell or "" for cell in row) + "\n" for row in rows
    )


def as_duckdb_writes(text, options):
    """JSON Lines as Parquet or Zstandard, which Python cannot write."""
    with TemporaryDirectory() as folder:
        source, copy = Path(folder, "source"), Path(folder, "copy")
        source.write_text(text)
        rows = f"read_json('{source}')"
        if "zstd" in options:
            rows = f"read_csv('{source}', header = false, delim = chr(1), quote = '')"
        duckdb.sql(f"copy (from {rows}) to '{copy}' ({options})")
        return copy.read_bytes()


def parquet(events):
    return as_duckdb_writes(lines(events), "format parquet")


def zstandard(text):
    return as_duckdb_writes(text, "format csv, header false, delimiter '\x01', quote '', compression zstd")


def respelled(spelling, hours=0):
    def spell(event):
        moment = datetime.fromisoformat(event["timestamp"][:-1]) + timedelta(hours=hours)
        return {**event, "timestamp": spelling(moment.isoformat(timespec="milliseconds"))}

    return lambda events: lines(map(spell, events))


def pages(events, **options):
    listing = [{"events": rest(events[:2]), "next_page_token": "x"}, {"events": rest(events[2:])}, {}]
    return "\n".join(json.dumps(page, **options) for page in listing)


FORMS = {
    "clean.jsonl": lines,
    "part-00000-c000.json": lambda events: lines(map(comparable, events)),
    "windows.jsonl": lambda events: "\ufeff" + lines(events, "\r\n\r\n"),
    "powershell.json": lambda events: json.dumps(events, indent=2).replace("\n", "\r\n").encode("utf-16"),
    "zipped.jsonl.gz": lambda events: gzip.compress(lines(events).encode()),
    "array.json": json.dumps,
    "pretty_array.json": lambda events: "\ufeff" + json.dumps(events, indent=4),
    "row_a_line.json": lambda events: "[\n" + ",\n".join(map(json.dumps, events)) + "\n]\n",
    "page.json": lambda events: json.dumps({"events": rest(events)}, indent=2),
    "zipped_page.json.gz": lambda events: gzip.compress(json.dumps({"events": rest(events)}, indent=2).encode()),
    "pages.json": pages,
    "pretty_pages.json": lambda events: pages(events, indent=2),
    "offset.jsonl": respelled(lambda text: text + "+0000"),
    "trimmed.jsonl": respelled(lambda text: text.rstrip("0").rstrip(".") + "Z"),
    "berlin.jsonl": respelled(lambda text: text + "+01:00", hours=1),
    "zoneless.jsonl": respelled(lambda text: text.replace("T", " ")),
    "download.csv": sheet,
    "download.tsv": lambda events: sheet(events, delimiter="\t"),
    "download.txt": lambda events: sheet(events, null="null", quoting=csv.QUOTE_ALL),
    "excel.CSV": lambda events: "\ufeff" + sheet(events, header=str.upper, delimiter=";") + ";;;;;;;;;\r\n\r\n",
    "titled.csv": lambda events: "Event log, March\n\n" + sheet(events, order=sorted, lineterminator="\n"),
    "joined.csv": lambda events: sheet(events[:2]) + sheet(events[2:]),
    "spark.csv": lambda events: sheet(events, doublequote=False, escapechar="\\", quoting=csv.QUOTE_ALL),
    "unicode_text.txt": lambda events: sheet(events, delimiter="\t").encode("utf-16"),
    "zipped.csv.gz": lambda events: gzip.compress(sheet(events).encode()),
    "table.parquet": parquet,
    "bare.tsv": bare_tsv,
    "no_line_end.csv": lambda events: sheet(events).rstrip(),
    "big_endian.jsonl": lambda events: ("\ufeff" + lines(events)).encode("utf-16-be"),
    "packed.jsonl.zst": lambda events: zstandard(lines(events)),
    "packed_page.json.zst": lambda events: zstandard(json.dumps({"events": rest(events)}, indent=2)),
    "packed.csv.zst": lambda events: zstandard(sheet(events, lineterminator="\n")),
    "arrays.json": lambda events: json.dumps(events[:2]) + "\n" + json.dumps(events[2:]),
}
HALF_A_CHARACTER = {
    "half.jsonl": lambda events: "\n".join(map(json.dumps, events)),
    "half.jsonl.gz": lambda events: gzip.compress(json.dumps(events[0]).encode()),
    "half_array.json": json.dumps,
    "half_page.json": lambda events: json.dumps({"events": rest(events)}, indent=2),
    "half_utf16.json": lambda events: json.dumps(events, indent=2).encode("utf-16"),
}
LOST = one_run("lost").events
ZIPPED = gzip.compress(lines(LOST).encode())
UNUSABLE = {
    "cut_off.json": (json.dumps(LOST, indent=2)[:-40], "it may be cut off"),
    "unclosed_array.json": (json.dumps(LOST)[:-1], "it may be cut off"),
    "other.csv": ("name,size\na,1\n", "has no header with the columns id, timestamp and origin"),
    "book.xlsx": ("PK", "save it as CSV or JSON"),
    "corrupt.parquet": ("not Parquet at all", "magic bytes"),
    "damaged_page.parquet": (b"PAR1" + b"\xff" * 40 + parquet(LOST)[44:], "It is damaged"),
    "torn.jsonl.gz": (ZIPPED[:-60], "It is damaged"),
    "wrong_checksum.jsonl.gz": (ZIPPED[:-8] + bytes(4) + ZIPPED[-4:], "CRC check failed"),
    "torn.jsonl.zst": (zstandard(lines(LOST))[:-60], "it may be cut off"),
    "plain.jsonl.gz": (lines(LOST), "Not a gzipped file"),
    "odd_byte.jsonl": (lines(LOST).encode("utf-16")[:-1], "It is cut off"),
    "long_line.jsonl.gz": (gzip.compress(b"x" * 2**20) * 250, "a line longer than 32 MiB"),
    "stray_quote.csv": (
        sheet([{**LOST[0], "message": "HERE"}, *LOST[1:3]]).replace("HERE", '"Update started'),
        "1 line(s) below the header has a stray or unclosed quote",
    ),
}
TIMES = {
    "1970-01-01T00:00:00+05:30": datetime(1969, 12, 31, 18, 30),
    "1970-01-01T00:00:00Z": datetime(1970, 1, 1),
    "2999-12-31T23:59:59Z": datetime(2999, 12, 31, 23, 59, 59),
}


def save(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def dying_at(table):
    def kill(sql):
        if re.search(rf"insert into \S*{table}", sql):
            raise DbtRuntimeError("The build was killed here.")

    return kill


def event_of(name, **fields):
    return {**log_with(name, "10:00").events[0], **fields}


def download_with_bad_rows():
    events = one_run("download").events
    latin = sheet([{**events[0], "id": "latin", "message": "café"}]).split("\r\n")[1].encode("cp1252")
    row = sheet([{**events[0], "id": "misfit"}]).split("\r\n")[1]
    misfits = f"{row},one too many\r\n{row[: row.rindex(',')]}\r\n".encode()
    return sheet(events[:2]).encode() + misfits + latin + b"\r\n" + sheet(events[2:]).encode()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    project = DuckProject(tmp_path_factory.mktemp("forms"))
    files = {name: form(one_run(name).events) for name, form in FORMS.items()}
    files |= {name: content for name, (content, _) in UNUSABLE.items()}
    for name, form in HALF_A_CHARACTER.items():
        files[name] = form([event_of(name, message="cut \ud83d", note="cut \ud83d")])
    files |= {
        "_SUCCESS": "",
        os.fsdecode(b"caf\xe9.jsonl"): lines(LOST),
        "cli.json": json.dumps([comparable({**event, "details": None}) for event in one_run("cli").events], indent=2),
        "bad_rows.csv": download_with_bad_rows(),
        "quotes.tsv": bare_tsv([event_of("quotes", message='"orders" is not a table')]),
        "damaged.jsonl": lines(event_of(name, details='{"update_progress": {"sta') for name in ("cut 1", "cut 2")),
    }
    for name, content in files.items():
        save(project.data / name, content)

    sources = [{"files": str(project.data), "name": "folder"}]
    for index, time in enumerate(TIMES):
        path = project.put_file(f"times/{index}.jsonl", [event_of(time, timestamp=time)])
        sources.append({"files": path, "name": time})
    project.query("""
        create table absurd as
        select time as id, cast(time as timestamptz) as timestamp, 'absurd' as pipeline_id
        from unnest(['infinity', '-infinity', '200000-01-01', '0001-01-01', '2026-03-12 10:00:00Z']) as times (time)""")
    project.query(f"copy absurd to '{project.data}/times/absurd.parquet'")
    sources += [{"table": "main.absurd"}, {"files": f"{project.data}/times/absurd.parquet", "name": "absurd file"}]

    project.first_run = project.use(*sources).collect()
    project.first_status = {row["source_name"]: row for row in project.rows("source_status")}
    project.second_run = project.collect()
    project.archive, project.rejects = project.rows("event_archive"), project.rows("rejected_events")
    return project


def archived(folder, pipeline_name):
    return {row["event_id"]: row for row in folder.archive if row["pipeline_name"] == pipeline_name}


@pytest.mark.xdist_group("forms")
class TestOneFolder:
    @pytest.mark.parametrize("name", FORMS)
    def test_each_form_gives_the_events_that_were_saved(self, folder, name):
        log, rows = one_run(name), archived(folder, name)
        assert sorted(rows) == ids(log)
        for event in log.events:
            row = rows[event["id"]]
            found = {key: json.loads(row[key] or "null") for key in ("origin", "sequence", "error", "details")}
            found |= {key: row[key] for key in ("message", "level", "maturity_level", "event_type", "extra_columns")}
            found |= {"id": row["event_id"], "timestamp": row["event_at"].isoformat(timespec="milliseconds") + "Z"}
            assert comparable(found) == rest([event])[0]

    @pytest.mark.parametrize("name", UNUSABLE)
    def test_an_unusable_file_is_named_with_its_cause_at_every_build(self, folder, name):
        for text in (folder.first_status["folder"]["reason"], folder.first_run.output, folder.second_run.output):
            assert UNUSABLE[name][1] in text.split(f"/{name} was not loaded.")[1].split(" File /")[0]

    def test_nothing_of_an_unusable_file_is_stored(self, folder):
        assert archived(folder, "lost") == {}

    def test_a_file_with_a_latin_1_name_is_named(self, folder):
        assert "caf\\xE9.jsonl was not loaded. Its name is not UTF-8." in folder.first_status["folder"]["reason"]

    def test_only_the_bad_rows_of_a_download_are_rejected(self, folder):
        assert sorted(archived(folder, "download")) == ids(one_run("download"))
        assert sorted(row["reason"] for row in folder.rejects if row["source_name"] == "folder") == [
            "The line is not UTF-8. Save the file as UTF-8.",
            *["The row does not have the columns of the header."] * 2,
        ]
        assert f"3 row(s) were set aside in rejected_events, from {folder.data}/bad_rows.csv" in folder.first_run.output

    def test_the_clis_listing_loads_with_a_warning(self, folder):
        assert sorted(archived(folder, "cli")) == ids(one_run("cli"))
        assert "cli.json has no details, so run states and row counts will be missing" in folder.first_run.output
        assert "databricks api get" in folder.first_run.output

    def test_a_bare_cell_keeps_its_quotes(self, folder):
        assert [row["message"] for row in archived(folder, "quotes").values()] == ['"orders" is not a table']

    @pytest.mark.parametrize("name", HALF_A_CHARACTER)
    def test_half_a_character_becomes_a_question_mark(self, folder, name):
        (row,) = archived(folder, name).values()
        assert (row["message"], json.loads(row["extra_columns"])) == ("cut ?", {"note": "cut ?"})

    def test_events_with_damaged_details_are_kept_and_counted(self, folder):
        assert [len(archived(folder, name)) for name in ("cut 1", "cut 2")] == [1, 1]
        for text in (folder.first_status["folder"]["reason"], folder.first_run.output):
            assert "2 event(s) were read whose details are cut off or not JSON" in text

    @pytest.mark.parametrize("time", TIMES)
    def test_a_time_at_the_edge_is_stored_and_its_source_keeps_its_position(self, folder, time):
        assert [row["event_at"] for row in archived(folder, time).values()] == [TIMES[time]]
        (status,) = folder.rows("source_status", source_name=time)
        assert (status["status"], status["last_event_at"]) == ("ok", TIMES[time] if TIMES[time] < NOW else None)

    @pytest.mark.parametrize("source", ["main.absurd", "absurd file"])
    def test_an_absurd_typed_time_is_a_rejected_row(self, folder, source):
        rejected = [json.loads(row["raw_text"])["event_id"] for row in folder.rejects if row["source_name"] == source]
        assert sorted(rejected) == ["-infinity", "0001-01-01", "200000-01-01", "infinity"]
        assert folder.rows("source_status", source_name=source)[0]["last_event_at"] == datetime(2026, 3, 12, 10)

    def test_the_next_build_skips_the_files_that_loaded(self, folder):
        assert not [sql for sql in folder.second_run.statements if "clean.jsonl" in sql or "download.csv" in sql]

    def test_no_raw_event_stays_with_the_reader(self, folder):
        assert {row["raw_text"] for row in folder.rows("int_lakeflow__file_reads")} == {None}


def test_on_spark_odd_input_costs_only_itself_and_a_killed_load_leaves_nothing_in_the_inbox(on_spark):
    events = [event_of(time, timestamp=time) for time in TIMES]
    events += [event_of("half", message="cut \ud83d"), event_of("damaged", details='{"update_progress": {"sta')]
    save(on_spark.data / "good.jsonl", "\n".join(map(json.dumps, events)))
    save(on_spark.data / "torn.jsonl.gz", UNUSABLE["torn.jsonl.gz"][0])
    save(on_spark.data / "damaged_page.parquet", UNUSABLE["damaged_page.parquet"][0])
    on_spark.query(f"""
        create view {on_spark.raw}.absurd as
        select string(micros) as id, timestamp_micros(micros) as timestamp, 'absurd' as pipeline_id
        from values (9223372036854775807), (6249223180800000000), (-62135596800000000) as times (micros)""")
    # A table whose read is killed would next be read in slices, so it comes later.
    on_spark.use({"files": str(on_spark.data)}).collect(check=False, before_statement=dying_at("inbox"))
    assert on_spark.rows("int_lakeflow__inbox")
    run = on_spark.use({"files": str(on_spark.data)}, {"table": f"{on_spark.raw}.absurd"}).collect()
    assert on_spark.rows("int_lakeflow__inbox") == []

    assert on_spark.event_ids() == sorted(event["id"] for event in events)
    assert on_spark.rows("event_archive", pipeline_name="half")[0]["message"] == "cut ?"
    for words in ("torn.jsonl.gz was not", "damaged_page.parquet was not", "1 event(s) were read whose", "3 row(s)"):
        assert words in run.output
