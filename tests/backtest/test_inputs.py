"""What a backtest makes of its options and of an earlier file, without a database."""

from datetime import UTC, datetime, timedelta

import pytest

from lakeflow_monitor.backtest import history_file, moments
from lakeflow_monitor.backtest.comparison import compare
from lakeflow_monitor.cli import run


def at(time):
    return datetime.fromisoformat(f"2026-03-12 {time}").replace(tzinfo=UTC)


def page(alert_id, time, owner="café"):
    place = {"pipeline_name": "-orders; EU", "table_name": None}
    return {"alert_id": alert_id, "rule": "overdue", **place, "owner": owner, "paged_at": time and at(time)}


def test_steps_fall_on_the_clock_and_the_last_is_the_end():
    assert moments(at("09:10"), at("11:20"), timedelta(hours=1)) == [at("10:00"), at("11:00"), at("11:20")]
    assert moments(at("10:00"), at("11:00"), timedelta(hours=1)) == [at("10:00"), at("11:00")]


def test_a_fault_that_pages_twice_is_compared_page_by_page():
    before = [page("a", "01:00"), page("a", "05:00"), page("b", "02:00")]
    found = compare(before, [page("a", "05:00"), page("b", "03:00"), page("c", "04:00")])
    assert (found.removed, found.added, found.same_count) == ([page("a", "01:00")], [page("c", "04:00")], 1)
    assert found.moved == [(page("b", "02:00"), page("b", "03:00"))]


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("utf-8", ","), ("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")]
)
def test_a_file_that_a_spreadsheet_saved_again_gives_the_same_pages(tmp_path, encoding, delimiter):
    path = tmp_path / "first.csv"
    history_file.write(path, list(history_file.COMPARED), [page("a", "01:00"), page("ticket", None)])
    text = path.read_text(encoding="utf-8").replace("'-orders; EU", '"\'-orders; EU"').replace(",", delimiter)
    path.write_text(text + delimiter * 5 + "\n", encoding=encoding)
    assert history_file.read_pages(path) == [page("a", "01:00")]


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--days", "0"], "Give more than 0"),
        (["--days", "nan"], "Give more than 0"),
        (["--step-minutes", "0"], "Give from 1 to 1440"),
        (["--step-minutes", "1"], "over 10,000 steps"),
        (["--against", "missing.csv"], "missing.csv cannot be read"),
        (["--against", "other.csv"], "has no column alert_id"),
        (["--against", "ambiguous.csv"], "Write times such as"),
        (["--routes", "other.csv"], "other.csv, line 1"),
        (["--output", "other.csv/pages.csv"], "Give --output another file"),
        ([], "Run lakeflow-monitor preview first"),
    ],
)
def test_a_mistake_is_named_before_anything_is_replayed(tmp_path, monkeypatch, capsys, options, advice):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.csv").write_text("name,owner\n")
    (tmp_path / "ambiguous.csv").write_text(",".join(history_file.COMPARED) + "\na,overdue,,,,03/12/2026 01:00\n")
    assert run(["backtest", *options]) == 1
    assert advice in capsys.readouterr().err
