"""Files as people save them, all in one folder, on DuckDB. Each form holds a pipeline of its own."""

import csv
import gzip
import io
import json
from datetime import datetime, timedelta

import duckdb
import pytest

from tests.collection.logs import ids, one_run
from tests.support.compare import comparable
from tests.support.project import DuckProject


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
    "table.parquet": lines,
}
UNUSABLE = {
    "cut_off.json": (json.dumps(one_run("cut").events, indent=2)[:-40], "it may be cut off"),
    "other.csv": ("name,size\na,1\n", "has no header with the columns id, timestamp and origin"),
    "book.xlsx": ("PK", "save it as CSV or JSON"),
    "corrupt.parquet": ("not Parquet at all", "magic bytes"),
}


def save(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    project = DuckProject(tmp_path_factory.mktemp("forms"))
    for name, form in FORMS.items():
        save(project.data / name, form(one_run(name).events))
    parquet = project.data / "table.parquet"
    duckdb.sql(f"create or replace table t as from read_json('{parquet}'); copy t to '{parquet}'")
    for name, (content, _) in UNUSABLE.items():
        save(project.data / name, content)
    save(project.data / "_SUCCESS", "")
    project.last_run = project.use({"files": str(project.data)}).collect()
    return project


@pytest.mark.xdist_group("forms")
class TestOneFolder:
    @pytest.mark.parametrize("name", FORMS)
    def test_each_form_gives_the_events_that_were_saved(self, folder, name):
        log = one_run(name)
        rows = {row["event_id"]: row for row in folder.rows("event_archive", pipeline_id=log.id)}
        assert sorted(rows) == ids(log)
        for event in log.events:
            row = rows[event["id"]]
            found = {key: json.loads(row[key] or "null") for key in ("origin", "sequence", "error", "details")}
            found |= {key: row[key] for key in ("message", "level", "maturity_level", "event_type", "extra_columns")}
            found |= {"id": row["event_id"], "timestamp": row["event_at"].isoformat(timespec="milliseconds") + "Z"}
            assert comparable(found) == rest([event])[0]

    def test_nothing_is_rejected(self, folder):
        assert folder.rows("rejected_events") == []

    @pytest.mark.parametrize("name", UNUSABLE)
    def test_an_unusable_file_is_named_with_its_cause(self, folder, name):
        (status,) = folder.rows("source_status", status="ok")
        assert status["reason"] in folder.last_run.output
        assert UNUSABLE[name][1] in status["reason"].split(f"{name} was not loaded.")[1].split(" File /")[0]


def test_the_clis_listing_loads_with_a_warning(duck):
    log = one_run()
    save(duck.data / "cli.json", json.dumps([comparable({**event, "details": None}) for event in log.events], indent=2))
    run = duck.use({"files": str(duck.data)}).collect()
    assert duck.event_ids() == ids(log)
    assert "cli.json has no details, so run states and row counts will be missing" in run.output
    assert "databricks api get" in run.output


def test_bad_rows_of_a_download_do_not_cost_their_neighbours(duck):
    log = one_run()
    latin = sheet([{**log.events[0], "id": "latin", "message": "café"}]).split("\r\n")[1].encode("cp1252")
    row = sheet([{**log.events[0], "id": "misfit"}]).split("\r\n")[1]
    misfits = f"{row},one too many\r\n{row[: row.rindex(',')]}\r\n".encode()
    save(
        duck.data / "log.csv",
        sheet(log.events[:2]).encode() + misfits + latin + b"\r\n" + sheet(log.events[2:]).encode(),
    )
    duck.use({"files": str(duck.data)}).collect()
    assert duck.event_ids() == ids(log)
    reasons = sorted(row["reason"] for row in duck.rows("rejected_events"))
    assert reasons == [
        "The line is not UTF-8. Save the file as UTF-8.",
        *["The row does not have the columns of the header."] * 2,
    ]


def test_a_fault_that_duckdb_cannot_survive_names_the_file_and_spares_the_archive(duck):
    log = one_run()
    duck.use({"files": str(duck.data)}).put_file("first.jsonl", log.events)
    duck.collect()
    duck.put_file("second.jsonl", one_run("second").events)
    save(duck.data / "torn.jsonl.gz", gzip.compress(lines(one_run("torn").events).encode())[:-60])
    run = duck.collect(check=False)
    assert (run.success, "torn.jsonl.gz" in run.output, duck.event_ids()) == (False, True, ids(log))
