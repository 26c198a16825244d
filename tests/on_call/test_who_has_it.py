"""status, ack, snooze and unsnooze on a built monitor, and alert_notes as people write it by SQL."""

import json
import subprocess
import sys

import pytest

from tests.support.project import NOW, at
from tools import ROOT

pytestmark = pytest.mark.xdist_group("on call")
ODD = "O'Neil \\' {{ 1 + 1 }} {% raw %} ${x} %s; -- \x1b[2J\u202e é"


@pytest.fixture
def billing(morning):
    (alert,) = morning.rows("alerts", pipeline_name="billing")
    return alert["alert_id"]


def holder(project):
    (alert,) = project.rows("alerts", pipeline_name="billing")
    return alert["acknowledged_by"], alert["acknowledged_at"]


def open_again(project):
    """As a second build under the same clock would."""
    project.query("""
        insert into int_lakeflow__alert_log
        select * replace (recorded_at + interval 1 millisecond as recorded_at) from int_lakeflow__alert_log
        where pipeline_name = 'billing';
        update int_lakeflow__alert_log set closed_at = recorded_at, closed_because = 'recovered'
        where pipeline_name = 'billing' and recorded_at = '2026-03-12 12:00'""")


def test_an_alert_is_taken_noted_and_handed_over_with_no_build(morning, command, billing):
    assert (
        command("ack", billing.upper(), "--by", "zoe").out
        == "zoe has taken update_failed on billing (main.shop.gold).\n"
    )
    assert command("ack", "--by", "Zoe", billing).out == "zoe already has update_failed on billing (main.shop.gold).\n"
    command("ack", billing, "--by", "zoe", "--note", "Asked for the grant")
    command("ack", billing, "--by", "bo", "--note", "It is my table", "--note-only")
    assert holder(morning) == ("zoe", NOW)
    assert (
        command("ack", billing, "--by", "ann").out
        == "ann has taken update_failed on billing (main.shop.gold) over from zoe.\n"
    )
    assert holder(morning)[0] == "ann"
    assert [row["is_acknowledgement"] for row in morning.rows("alert_notes")] == [True, False, False, True]

    shown = command("status", "--owner", "FINANCE").out.splitlines()
    assert shown[0] == "The monitor is fresh. It last read the logs at 2026-03-12 12:00 UTC."
    assert shown[2:5] == [
        "Pages: 1, with 0 not taken",
        f"  {billing}  update_failed on billing (main.shop.gold)",
        "      Taken by ann at 2026-03-12 12:00 UTC. Owner: finance. Since 2026-03-12 09:01 UTC.",
    ]
    assert [line.split(": ")[1] for line in shown[6:]] == ["Asked for the grant", "It is my table"]


def test_an_acknowledgement_is_not_inherited_by_the_next_opening(morning, command, billing):
    command("ack", billing, "--by", "ann", "--note", "The first time")
    morning.query(f"insert into alert_notes (alert_id, is_acknowledgement) values ('{billing}', true)")
    open_again(morning)
    assert holder(morning) == (None, None)
    assert "The first time" not in command("status").out
    command("ack", billing, "--by", "ann")
    assert holder(morning)[0] == "ann"


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("' {upper} ', '2026-03-12 12:00', ' ann ', null, true", ("ann", NOW)),
        ("'{id}', null, '', null, true", ("someone", None)),
        ("'{id}', '2026-03-12 12:00', 'ann', 'A note', null", (None, None)),
        ("'{id}', '2026-03-12 11:59', 'ann', null, true", (None, None)),
        ("'{id}', '2062-03-12 12:00', 'ann', null, true", (None, None)),
        ("null, null, null, null, true", (None, None)),
    ],
)
def test_a_row_written_by_sql_may_be_sloppy_and_repeated(morning, billing, row, expected):
    values = row.format(id=billing, upper=billing.upper())
    morning.query(f"insert into alert_notes values ({values}), ({values})")
    assert holder(morning) == expected


def test_notes_outlast_a_full_refresh_and_an_empty_build(morning, billing):
    morning.query(f"insert into alert_notes values ('{billing}', '{NOW}', 'ann', null, true)")
    for flag in ("--full-refresh", "--empty"):
        morning.dbt("run", "--select", "alert_notes+,+alerts", flag)
        assert holder(morning) == ("ann", NOW)


def test_names_and_notes_stay_text(morning, command, billing):
    said = command("ack", billing, "--by", ODD, "--note", f"{ODD}\nPages: 0 \udcff").out
    said += command("snooze", billing, "--hours", "1", "--by", ODD, "--reason", ODD).out + command("status").out
    assert [(row["noted_by"], row["note"]) for row in morning.rows("alert_notes")] == [(ODD, f"{ODD}\nPages: 0 ?")]
    assert said.count("O'Neil \\' {{ 1 + 1 }} {% raw %} ${x} %s; -- [2J é") == 6
    assert not [text for text in ("\x1b", "\u202e", "\nPages: 0") if text in said]
    printed = command("status", "--json", "--owner", "finance").out
    (alert,) = json.loads(printed)["alerts"]
    assert (alert["is_quiet"], alert["acknowledged_by"], printed.isascii()) == (True, ODD, True)
    assert alert["since"] == "2026-03-12T09:01:00+00:00"


def test_a_snooze_is_listed_until_it_is_ended(morning, command, billing):
    why = ("--by", "ann", "--reason", "In review")
    assert "It hides 1 alert(s) now" in command("snooze", "--pipeline-name", "BILL*", "--hours", "4", *why).out
    command("snooze", "--rule", "stuck", "--starts-at", "2026-04-04T20:00Z", "--ends-at", "2026-04-05", *why)
    assert morning.rows("alerts", pipeline_name="billing") == []
    shown = command("status", "--owner", "finance").out
    assert f"No page is open.\n\nSnoozed or muted: 1\n  {billing}" in shown
    assert "pipeline_name BILL*: until 2026-03-12 16:00 UTC\n      By ann: In review" in shown
    assert "rule stuck: from 2026-04-04 20:00 UTC until 2026-04-05 00:00 UTC" in shown

    assert command("unsnooze", billing, status=1).err.startswith("No snooze that has yet to end has these values.")
    assert command("unsnooze", "--pipeline-name", "bill*").out == "Ended 1 snooze(s).\n"
    assert holder(morning) == (None, None)


def test_an_unknown_id_gets_the_nearest_open_ones(morning, command, billing):
    snooze = ("--hours", "1", "--by", "ann", "--reason", "Why")
    for words in (("ack", billing[:6], "--by", "ann"), ("snooze", f"x{billing[1:]}", *snooze), ("unsnooze", "biling")):
        problem, nearest, *_ = command(*words, status=1).err.splitlines()
        assert problem.startswith(f"No open alert has the id {words[1]}. Nothing was changed.")
        assert nearest == f"  {billing}  update_failed on billing (main.shop.gold)"
    morning.query(f"""
        delete from int_lakeflow__alert_conditions where alert_id = '{billing}';
        update int_lakeflow__alert_log set closed_at = recorded_at, closed_because = 'recovered'
        where alert_id = '{billing}'""")
    assert "closed at 2026-03-12 12:00 UTC (recovered)" in command("ack", billing, "--by", "ann", status=1).err
    assert morning.rows("alert_notes") == morning.rows("alert_snoozes") == []


@pytest.mark.parametrize(
    ("words", "status", "told"),
    [
        ("ack --by ann", 2, "give the ALERT_ID"),
        ("ack abc --by=", 2, "--by: it is empty"),
        ("ack abc --by ann --note-only", 2, "needs --note"),
        ("unsnooze", 2, "say which alerts are meant"),
        (
            "snooze --rule stuck --hours 4h --by a --reason b",
            1,
            "hours is 4h. Give a number, zero or more, without a unit.\n",
        ),
        ("status --owner finanse", 1, "No pipeline has the owner finanse. The nearest: finance,"),
    ],
)
def test_a_mistake_names_the_fix(command, words, status, told):
    err = command(*words.split(), status=status).err
    assert told in err
    assert "in macro" not in err


def test_an_acknowledgement_that_cannot_take_effect_fails(morning, command, billing):
    morning.set(as_of=at("13:00").isoformat())
    assert "pass that build's --vars" in command("ack", billing, "--by", "ann", status=1).err
    morning.query("delete from int_lakeflow__alert_log")
    assert "Run dbt build" in command("ack", billing, "--by", "ann", status=1).err


def test_a_stale_monitor_is_told_even_when_its_page_is_snoozed(morning, command):
    morning.set(as_of=at("13:01").isoformat()).run("int_lakeflow__open_notes", "alerts", "alert_history")
    (stale,) = morning.rows("alerts", rule="monitor_stale")
    assert "ann has taken monitor_stale" in command("ack", stale["alert_id"], "--by", "ann").out
    command("snooze", "--rule", "monitor_stale", "--hours", "1", "--by", "ann", "--reason", "Known")
    shown = command("status", "--owner", "records").out
    assert shown.startswith("The monitor is STALE")
    assert "No page is open" in shown


def test_the_subcommands_need_no_extra():
    modules = ", ".join(f"lakeflow_monitor.on_call.{name}" for name in ("status", "ack", "snooze", "unsnooze"))
    check = f"import sys, {modules}; assert not {{'apprise', 'opentelemetry', 'vl_convert'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], cwd=ROOT / "src", check=True)
