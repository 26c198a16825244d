"""A source that cannot carry a signal gives no verdict, and still tells a failure. The clock stands at 12:00."""

from tests.cases.stories import BRONZE, DENIED, ago, fail, running, succeed, verdict
from tests.support.estate import Estate, scenario
from tests.support.project import at
from tools.simulator.log import Log, gateway_flows

gateway = scenario(kind="INGESTION_GATEWAY")
CDC = gateway_flows("main.sales.orders")[1]
UNKNOWN = ("unknown",)


def drop_details(events):
    for event in events:
        event["details"] = None


def by_rest(log):
    for number, event in enumerate(log.events):
        event["sequence"] = {"control_plane_seq_no": number}


@scenario
def completed_without_details(log):
    log.settings["expected_interval_minutes"] = 60
    succeed(log, at("05:00"))
    drop_details(log.events)


@scenario
def details_stopped_coming(log):
    succeed(log, ago(days=2))
    running(log, ago(days=1))
    known = len(log.events)
    log.emit(ago(hours=23), "update_progress", message="The update is over.", update_id=list(log.truth.updates)[-1])
    drop_details(log.events[known:])


@scenario
def stopped_without_details(log):
    log.settings["continuous"] = True
    succeed(log, at("05:00"))
    drop_details(log.events)


@scenario
def details_came_later(log):
    succeed(log, at("05:00"))
    drop_details(log.events)
    succeed(log, at("06:00"))


def test_without_details_nothing_is_healthy_stuck_overdue_or_down(estate):
    for log in (completed_without_details, details_stopped_coming, stopped_without_details):
        assert verdict(estate, log) == UNKNOWN, log.name
        assert "no details" in estate.one("run_health", log, "health_reason")
    assert verdict(estate, details_came_later) == ("healthy",)


@scenario
def failed_without_details(log):
    fail(log, at("05:00"), exceptions=[("LedgerException", "The ledger is locked.")])
    drop_details(log.events)


@scenario
def mended_without_details(log):
    fail(log, at("03:00"), flow=BRONZE)
    succeed(log, at("06:00"))
    drop_details(log.events)


def test_without_details_a_failure_pages_until_it_is_mended(estate):
    assert verdict(estate, failed_without_details) == ("failing", ("update_failed", "page"))
    assert "The ledger is locked." in estate.one("alerts", failed_without_details, "reason")
    assert verdict(estate, mended_without_details) == UNKNOWN


def start(log):
    update = running(log, at("08:00"), flows=[CDC])
    update.progress(at("08:01"), CDC)
    return update


@gateway
def gateway_by_rest(log):
    log.settings["expected_interval_minutes"] = 30
    start(log)
    by_rest(log)


@gateway
def failed_table_by_rest(log):
    start(log).progress(at("09:00"), CDC, "FAILED", exceptions=DENIED)
    by_rest(log)


@gateway
def failed_gateway_by_rest(log):
    start(log).state(at("10:00"), "FAILED", [("AgentException", "The agent has gone.")])
    by_rest(log)


@gateway
def never_beats(log):
    start(log)


def test_a_gateway_is_down_for_want_of_heartbeats_only_where_they_could_be_seen(estate):
    assert verdict(estate, gateway_by_rest) == UNKNOWN
    assert verdict(estate, never_beats) == ("down", ("gateway_down", "page"))
    assert estate.alerts(failed_table_by_rest) == [("table_failed", "page")]
    assert estate.alerts(failed_gateway_by_rest) == [("update_failed", "page")]


def test_files_without_any_metrics_carry_no_heartbeats_and_a_table_does(duck):
    exported, published = (Log(name, kind="INGESTION_GATEWAY") for name in ("exported", "published"))
    for log in (exported, published):
        start(log)
    duck.use({"files": duck.put_file("a.jsonl", exported.events)}, {"table": duck.put_table("log", published.events)})
    estate = Estate(duck, duck.build("--select", "+alerts", "+run_health", "--exclude-resource-type", "test"))
    assert verdict(estate, exported) == UNKNOWN
    assert verdict(estate, published) == ("down", ("gateway_down", "page"))
