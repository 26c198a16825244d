"""Each alert says what to do first, and warns of what can lose data. The clock stands at 12:00."""

import csv
import re

import pytest

from tests.cases.stories import ago, bare_runs, fail, running, succeed
from tests.support.estate import scenario
from tests.support.project import at
from tools import ROOT
from tools.simulator.log import gateway_flows

gateway = scenario(kind="INGESTION_GATEWAY")
SNAPSHOT, CDC = gateway_flows("main.sales.orders")
RETENTION = "changes that the database drops from its log meanwhile are lost"
# The report shortens a longer one.
LONGEST = 300


def steps_of_the_rules(estate):
    return {
        (row["rule"], row["first_step"]) for model in ("alerts", "int_lakeflow__faults") for row in estate.rows(model)
    }


def test_every_alert_has_a_short_first_step(estate):
    steps = steps_of_the_rules(estate)
    assert {"update_failed", "overdue", "table_stalled", "monitor_stale"} <= {rule for rule, _ in steps}
    assert [(rule, step) for rule, step in steps if not step or len(step) > LONGEST] == []


def test_no_rule_leaves_its_step_empty():
    rules = list(ROOT.glob("models/alerts/rules/*.sql"))
    assert rules
    assert [rule.name for rule in rules if "cast(null as string) as first_step" in rule.read_text()] == []


def test_a_step_that_offers_a_full_refresh_says_what_it_loses(estate):
    with (ROOT / "seeds/error_categories.csv").open() as seed:
        steps = {row["first_step"] for row in csv.DictReader(seed)} | {step for _, step in steps_of_the_rules(estate)}
    offers = [step for step in steps if re.search(r"(?<!without a )full(y)? refresh", step)]
    assert offers
    assert [step for step in offers if not re.search(r"loses any|tables empty", step)] == []


@scenario
def token_has_expired(log):
    fail(log, at("09:00"), exceptions=[("OAuthException", "The refresh token of the billing feed has expired.")])


@scenario
def error_of_no_category(log):
    fail(log, at("09:00"), exceptions=[("TallyException", "The tally is off.")])


@scenario
def full_refresh_fails(log):
    running(log, at("09:00"), full_refresh=True).state(
        at("09:05"), "FAILED", [("SealException", "The seal is broken.")]
    )


@scenario
def late_after_a_failure_by_hand(log):
    log.settings["expected_interval_minutes"] = 60
    succeed(log, at("05:00"))
    fail(log, at("09:00"), "USER_ACTION", exceptions=[("OAuthException", "The key of the payroll feed has expired.")])


@scenario
def job_did_not_start_it(log):
    log.settings["expected_interval_minutes"] = 60
    succeed(log, at("05:00"))


@scenario
def waits_for_compute(log):
    bare_runs(log, [ago(days=1)])
    log.start(at("05:00")).state(at("05:00"), "WAITING_FOR_RESOURCES")


@scenario
def full_refresh_hangs(log):
    running(log, at("02:00"), full_refresh=True)


@scenario(continuous=True)
def stream_stopped_by_a_person(log):
    update = running(log, at("08:00"))
    log.stop(at("09:00"))
    update.state(at("09:01"), "CANCELED")


def capturing(log, others=("kept",)):
    """A gateway whose other tables report."""
    log.settings["heartbeat_seconds"] = 300
    update = running(log, at("08:00"), flows=[])
    for name in others:
        update.heartbeat(at("11:58"), gateway_flows(f"main.sales.{name}")[1])
    return update


@gateway
def changes_stall(log):
    capturing(log).heartbeat(at("09:00"), CDC)


@gateway
def snapshot_stalls(log):
    capturing(log).heartbeat(at("09:00"), SNAPSHOT)


@gateway
def asks_for_a_full_refresh(log):
    text = "The type of expired_at in the orders of the shop is no longer the same. A full refresh is needed."
    capturing(log).progress(at("09:00"), CDC, "FAILED", exceptions=[("ExtractorException", text)])


@gateway
def every_table_is_refused(log):
    update = capturing(log)
    for number in range(11):
        refused = [("ExtractorException", "Login failed for the reader of the stock database.")]
        update.progress(at("09:00"), gateway_flows(f"main.sales.t{number}")[1], "FAILED", exceptions=refused)


@gateway
def gateway_left_stopped(log):
    capturing(log, others=()).state(at("09:00"), "CANCELED")


@gateway
def gateway_fails_for_no_known_reason(log):
    capturing(log, others=()).state(at("09:00"), "FAILED", [("ReplicaException", "The replica is lost.")])


STEPS = [
    (token_has_expired, "update_failed", ["Renew the credential"]),
    (error_of_no_category, "update_failed", ["fix its first error", "without a full refresh"]),
    (full_refresh_fails, "update_failed", ["repeat it for the same tables"]),
    (late_after_a_failure_by_hand, "overdue", ["Renew the credential"]),
    (job_did_not_start_it, "overdue", ["the runs of its job"]),
    (waits_for_compute, "stuck", ["quota"]),
    (full_refresh_hangs, "stuck", ["can leave its tables empty"]),
    (stream_stopped_by_a_person, "pipeline_down", ["Ask whoever stopped it"]),
    (changes_stall, "table_stalled", ["change capture", RETENTION]),
    (snapshot_stalls, "table_stalled", ["can start its snapshot over", RETENTION]),
    (asks_for_a_full_refresh, "table_failed", ["loses any history", "from the ingestion pipeline", RETENTION]),
    (every_table_is_refused, "tables_broken", ["Renew the credentials", RETENTION]),
    (gateway_left_stopped, "gateway_down", ["Start the gateway again", RETENTION]),
    (gateway_fails_for_no_known_reason, "update_failed", ["fix its first error", RETENTION]),
]


@pytest.mark.parametrize(("log", "rule", "phrases"), STEPS, ids=[log.name for log, _, _ in STEPS])
def test_the_step_fits_the_case(estate, log, rule, phrases):
    step = estate.one("alerts", log, "first_step", rule=rule)
    assert [phrase for phrase in phrases if phrase not in step] == [], step
    assert (RETENTION in step) == (log.kind == "INGESTION_GATEWAY")
