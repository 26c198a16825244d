"""Events that no sound pipeline logs. None may change a verdict that it should not, or stop a build."""

from datetime import datetime, timedelta

import pytest

from tests.cases.test_gateways import CDC, EVERY, beat, cdc, running
from tests.support.compare import INCREMENTS, PUBLIC_MODELS
from tests.support.estate import SCENARIOS, scenario
from tests.support.project import NOW, at
from tools.simulator.log import Flow, Log

ORDERS = Flow("orders", "orders")
LATER = {"a second": NOW + timedelta(seconds=1), "a year": NOW + timedelta(days=365)}


def silent_gateway(log):
    update = running(log, "01:00")
    beat(update, CDC, "01:00", "02:00")
    return [lambda when: update.heartbeat(when, CDC, 5), lambda when: update.heartbeat(when, cdc("new"), 5)]


def overdue_pipeline(log):
    log.settings["expected_interval_minutes"] = 60
    update = log.start(at("02:00")).state(at("02:10"), "COMPLETED")
    return [lambda when: update.state(when, "COMPLETED"), lambda when: log.start(when).state(when, "COMPLETED")]


def stuck_pipeline(log):
    update = log.start(at("02:00")).state(at("02:01"), "RUNNING")
    return [lambda when: update.state(when, "COMPLETED"), lambda when: log.edit(when)]


def sound_gateway(log):
    update = running(log)
    beat(update, CDC)
    return [
        lambda when: update.progress(when, CDC, "FAILED"),
        lambda when: update.state(when, "FAILED"),
        lambda when: [log.emit(when, "hook_progress", level="ERROR") for _ in range(9)],
    ]


PAGES = {silent_gateway: "gateway_down", overdue_pipeline: "overdue", stuck_pipeline: "stuck", sound_gateway: None}


def told(story, name, when=None):
    """The story, with each of its odd events at `when`."""
    log = Log(f"{story.__name__} {name}", kind="INGESTION_GATEWAY" if "gateway" in story.__name__ else "WORKSPACE")
    odd_events = story(log)
    for add in odd_events if when else []:
        add(when)
    SCENARIOS.append(log)
    return log


TWINS = {story: [told(story, "alone"), *(told(story, *later) for later in LATER.items())] for story in PAGES}


@pytest.mark.parametrize("story", PAGES)
def test_events_dated_after_the_clock_change_no_verdict(estate, story):
    alone, *twins = TWINS[story]
    assert estate.alerts(alone) == ([(PAGES[story], "page")] if PAGES[story] else [])
    verdicts = {
        "alerts": "rule severity since reason",
        "run_health": "health health_reason last_success_at",
        "table_progress": "table_name status",
    }
    for twin in twins:
        assert len(estate.rows("event_archive", twin)) > len(estate.rows("event_archive", alone))
        for model, columns in verdicts.items():
            assert estate.pick(model, twin, columns) == estate.pick(model, alone, columns), (twin.name, model)


@scenario(kind="INGESTION_GATEWAY", configuration={EVERY: "9999999999999"})
def absurd_interval(log):
    beat(running(log), CDC, until="11:00", since="10:00", every=120)


def test_a_heartbeat_interval_that_no_gateway_accepts_is_ignored(estate):
    assert estate.one("table_progress", absurd_interval, "heartbeat_seconds") == 120
    assert estate.alerts(absurd_interval) == [("gateway_down", "page")]


@scenario
def before_the_epoch(log):
    update = log.start(at("10:00"))
    update.progress(at("10:01"), ORDERS, rows={"output": 3})["timestamp"] = "1970-01-01T00:00:00+05:30"


def test_a_time_before_1970_has_its_own_hour_and_day(estate):
    assert estate.pick("error_rates", before_the_epoch, "event_hour") == [datetime(1969, 12, 31, 18), at("10:00")]
    assert estate.one("dropped_rows_daily", before_the_epoch, "event_date") == datetime(1969, 12, 31).date()


@scenario
def half_a_character(log):
    update = log.start(at("10:00")).state(at("10:01"), "FAILED", [("Oops", "cut \ud83d")])
    log.events[-1] |= {"message": "cut \ud83d", "details": r'{"update_progress":{"state":"FAILED","note":"\ud83d"}}'}
    return update


def test_a_failure_cut_inside_a_character_is_still_a_failure(estate):
    assert estate.one("run_health", half_a_character, "health health_reason") == ("failing", "An update failed: cut ?")


@scenario
def cut_details(log):
    event = log.start(at("11:50")).progress(at("11:51"), ORDERS, rows={"output": 3})
    event["details"] = event["details"][:-9]
    return event


def test_an_event_with_broken_details_is_kept_and_reported(estate):
    assert estate.one("damaged_events", cut_details, "event_id flow_name") == (cut_details.made["id"], "orders")
    assert estate.one("events_summary", cut_details, "event_count total_output_rows") == (2, 0)


@scenario
def lower_case(log):
    log.start(at("10:00")).state(at("10:01"), "FAILED")
    log.events[-1] |= {"maturity_level": "stable", "level": "error"}


def test_level_and_maturity_are_read_in_any_case(estate):
    assert estate.one("run_health", lower_case, "health") == "failing"
    assert estate.one("error_rates", lower_case, "stable_error_count") == 1


# Put together here, so that no scanner takes them for real ones.
DATABRICKS_TOKEN, AWS_KEY = "dapi" + "5ec2e7" * 5 + "00", "AKIA" + "S3CRET" * 2 + "0000"
MASKED = {
    "jdbc:sqlserver://db:1433;user=etl;password=s3cret&x;ssl=1": "jdbc:sqlserver://db:1433;user=etl;password=***;ssl=1",
    "jdbc:mysql://db/x?user=etl&Password=s3cret&ssl=1 failed": "jdbc:mysql://db/x?user=etl&Password=***&ssl=1 failed",
    "Server=db;PWD={s3cret; too};UID=etl": "Server=db;PWD=***;UID=etl",
    "postgresql://etl:s3cret@@db:5432/x": "postgresql://etl:***@db:5432/x",
    "jdbc:oracle:thin:etl/s3cret@db:1521": "jdbc:oracle:thin:etl/***@db:1521",
    '{"client_secret": "s3cret too", "token":"s3cret"}': '{"client_secret": ***, "token":***}',
    "Map(apiKey -> s3cret )": "Map(apiKey -> *** )",
    "fs.azure.account.key.lake.dfs.core.windows.net=s3cret==": "fs.azure.account.key.lake.dfs.core.windows.net=***",
    "https://lake/x?sv=2024&sig=s3cret%3D&se=1": "https://lake/x?sv=2024&sig=***&se=1",
    "Authorization: Basic s3cret was refused": "Authorization: Basic *** was refused",
    "redis://:s3cret@h:6379 and mysql://u:ab/s3cret@h/db": "redis://:***@h:6379 and mysql://u:***@h/db",
    "https://s3cret_s3cret_s3cret@git.example/x.git": "https://***@git.example/x.git",
    "Server=h;Password=my s3cret phrase;User Id=a": "Server=h;Password=***;User Id=a",
    r'{\"password\": \"s3cret\"} and "secret" : "ab\"s3cret"': r'{\"password\": ***} and "secret" : ***',
    "fs.azure.account.oauth2.client.secret.lake.net=s3cret": "fs.azure.account.oauth2.client.secret.lake.net=***",
    "OPTIONS (user 'a', password 's3cret')": "OPTIONS (user 'a', password ***)",
    '.option("kafka.ssl.key.password", "s3cret")': '.option("kafka.ssl.key.password", ***)',
    "mysql --password s3cret -h x; DB_PASS=s3cret": "mysql --password *** -h x; DB_PASS=***",
    "<password>s3cret</password>": "<password>***</password>",
    "struct<password:s3cret,amount:double>": "struct<password:***,amount:double>",
    "sent Bearer s3cret.s3cret.s3cret": "sent Bearer ***",
    f"{DATABRICKS_TOKEN} and {AWS_KEY} expired": "*** and *** expired",
}
UNMASKED = [
    "Authorization: failed for user a; cannot resolve (a.token = b.token)",
    "The column 'password' is missing from 'users' in jdbc:mysql://db:3306/x@y",
    "Unexpected token: FROM. The password has expired for partition key=7.",
    "abfss://raw@lake.dfs.core.windows.net:443/a has no primary key: id",
]


@scenario
def leaking(log):
    update = log.start(at("10:00"))
    for text in [*MASKED, *UNMASKED]:
        update.progress(at("10:01"), ORDERS, "FAILED", message=text, exceptions=[("Outer", text), ("Inner", text)])
    update.state(at("10:02"), "FAILED")


def test_passwords_tokens_and_keys_are_masked_below_the_archive(estate):
    found = estate.pick("error_events", leaking, "message error_message root_cause", flow_name="orders")
    assert sorted(found) == sorted((text,) * 3 for text in [*MASKED.values(), *UNMASKED])
    assert "password=***" in estate.one("alerts", leaking, "reason")
    holders = [model for model in PUBLIC_MODELS + INCREMENTS if "s3cret" in str(estate.rows(model)).lower()]
    assert sorted(holders) == ["all_pipelines_event_log", "event_archive"]
