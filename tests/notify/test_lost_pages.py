"""What can happen to a monitor on the wall clock, and what on-call then hears."""

from unittest import mock

import pytest
from dbt.parser.manifest import ManifestLoader

from tests.notify.live import WHOLE, Live, now
from tools.simulator.log import minutes

PARSE = ManifestLoader.get_full_manifest
RULE = """
    select rule, 'page' as severity, null as pipeline_id, 'It is odd.' as reason, since,
        'password=hunter2' as first_step
    from {{ ref('rule_rows') }}"""


@pytest.fixture
def live(duck, notify):
    notify.project = duck
    notify.use(notify.route("webhook"), ping=notify.secret("ping"))
    return Live(duck)


def age_the_log(project, length):
    project.query(f"update int_lakeflow__alert_log set since = since - interval {length} where rule = 'monitor_stale'")


def test_a_build_dated_ahead_sends_nothing_and_holds_back_no_later_page(live, notify, services):
    live.log("rates").settings["expected_interval_minutes"] = 600
    live.succeed("rates", 300)
    live.build()
    live.build(hours_off=24)
    result = notify(status=1)
    assert "overdue on rates. The last build was dated by lakeflow_as_of" in result.err
    assert ("Nothing to send" in result.out, dict(services.inboxes)) == (False, {})

    live.fail("orders", 300)
    live.build()
    notify()
    assert (services.titles("webhook"), services.titles("ping")) == (["Page: update_failed on orders"], ["ping"])


def test_an_empty_build_and_a_look_at_the_past_close_nothing_and_do_not_stop_the_clock(live, notify, services):
    live.fail("orders", 300)
    live.build()
    notify()
    live.build("--empty")
    assert [row["rule"] for row in live.project.rows("alerts")] == ["update_failed"]
    assert notify().out == "Nothing to send.\n"
    live.build(hours_off=-3)
    assert (live.project.rows("alerts"), notify().out) == ([], "Nothing to send.\n")

    age_the_log(live.project, "61 minutes")
    notify()
    live.build()
    notify()
    assert services.titles("webhook")[1:] == ["Page: monitor_stale", "Closed: monitor_stale"]


def test_builds_that_die_after_the_log_still_page_and_those_that_die_before_it_go_stale(live, notify, services):
    live.build()
    live.fail("orders", 300)
    live.build(dies=lambda sql, _: "alert_history" in sql or '"alerts__dbt_tmp"' in sql)
    notify()
    assert services.titles("webhook") == ["Page: update_failed on orders"]

    live.fail("refunds", 310)
    age_the_log(live.project, "61 minutes")
    live.build(dies=lambda sql, _: "int_lakeflow__alert_log__dbt_tmp" in sql)
    assert "were not sent: update_failed on refunds" in notify(status=1).err
    assert (services.titles("webhook")[1:], services.titles("ping")) == (["Page: monitor_stale"], ["ping"])


def test_a_users_rule_loses_no_page_to_an_odd_row_an_empty_build_or_builds_that_die_before_it(live, notify, services):
    def build(rows, *flags, select=(*WHOLE, "+own_rule")):
        project.query(f"create or replace table raw.rule_rows as select * from (values {rows}) as t (rule, since)")
        with mock.patch.object(ManifestLoader, "get_full_manifest", PARSE):
            project.build("--select", *select, "--exclude-resource-type", "test", *flags, parse=True)
        notify()
        return [message.title for message in services.inboxes.pop("webhook", [])]

    project, custom = live.project.set(extra_alerts=["own_rule"]), live.project.folder / "models/custom"
    (custom / "own_rule.sql").write_text(RULE)
    (custom / "rule_rows.sql").write_text("select * from raw.rule_rows")
    live.fail("orders", 300)
    live.deliver()
    sound, odd = (f"('{rule}', timestamp '{year}-01-01')" for rule, year in (("sound", 2026), ("odd", 58000)))
    assert sorted(build(f"{sound}, {odd}")) == ["Page: sound", "Page: update_failed on orders", "Ticket: rule_broken"]
    assert project.rows("alerts", rule="rule_broken")[0]["reason"].startswith("1 row(s) of the rule own_rule")
    assert project.rows("alerts", rule="sound")[0]["first_step"] == "password=***"

    # The row of an open alert goes bad. Then the rule's view is emptied, and the next build does not make it again.
    assert build(f"{sound.replace('2026', '58000')}, {odd.replace('58000', '2026')}") == ["Page: odd"]
    assert build(f"(null, timestamp '2026-01-01'), {sound}") == []
    assert build(sound, "--empty") + build(sound, select=WHOLE) == []
    assert sorted(build(sound)) == ["Closed: odd", "Closed: rule_broken"]

    age_the_log(project, "61 minutes")
    live.build(dies=lambda sql, _: "alert_history" in sql)
    (stale,) = project.rows("alerts", rule="monitor_stale")
    assert stale["since"] < now() - minutes(1)


def test_a_seed_that_dbt_cannot_decode_is_named_to_those_who_get_monitor_stale(duck, notify, services, monkeypatch):
    monkeypatch.setattr(ManifestLoader, "get_full_manifest", PARSE)
    (duck.folder / "seeds/pipeline_settings.csv").write_bytes("pipeline_name,owner\norders,Jürgen\n".encode("cp1252"))
    notify.project = duck
    routes = [notify.route("webhook finance", owner="finance"), notify.route("slack", "pagerduty")]
    notify.use(*routes, ping=notify.secret("ping"))
    for _ in range(2):
        assert "seeds/pipeline_settings.csv is not UTF-8" in notify(status=1).err
    assert set(services.inboxes) == {"slack", "pagerduty"}
    assert "seeds/pipeline_settings.csv is not UTF-8" in services.inboxes["slack"][0].text
    assert services.open_incidents() == ["Page: monitor_stale"]


@pytest.mark.parametrize("mistake", ["password: hunter2\n  - [", "threads: hunter2", "settings: [hunter2]"])
def test_a_broken_profile_is_told_without_its_values(duck, notify, services, mistake):
    profile = duck.folder / "profiles/profiles.yml"
    profile.write_text(f"lakeflow_monitor:\n  outputs:\n    duckdb:\n      type: duckdb\n      {mistake}\n")
    notify.project = duck
    notify.to("webhook")(status=1)
    (message,) = services.inboxes["webhook"]
    assert ("profile" in message.text, "hunter2" in str(message.payload)) == (True, False), message.text


def test_a_mistake_on_the_command_line_pages_nobody(notify, services):
    assert "No such option" in notify.to("webhook")("--no-such-flag", status=1).err
    assert dict(services.inboxes) == {}
