"""When a gateway's table ends. tests/alerts/morning.py has the closing of its pages. The clock stands at 12:00."""

from tests.cases.stories import running, verdict
from tests.support.estate import scenario
from tests.support.project import at
from tools.simulator.log import gateway_flows, minutes

gateway = scenario(kind="INGESTION_GATEWAY")
connector = scenario(kind="MANAGED_INGESTION", catalog="main", schema="shop")
KEPT, GONE = (gateway_flows(f"main.sales.{name}")[1] for name in ("kept", "gone"))


def loses_a_table(log):
    update = running(log, at("08:00"), flows=[])
    update.heartbeat(at("08:05"), GONE, 1)
    update.heartbeat(at("09:05"), GONE, 1)
    update.heartbeat(at("11:58"), KEPT)
    log.settings["heartbeat_seconds"] = 300


def ingest(log, time, flows, gateway_log, *, is_defined=True, **flags):
    log.settings.update(paired_gateway=gateway_log.name)
    update = running(log, at(time), flows=flows if is_defined else [], **flags)
    for flow in flows:
        update.progress(at(time) + minutes(1), flow, "COMPLETED", rows={"upserted": 1})
    return update


def pair(name, story, **config):
    """A gateway with a stalled table, and an ingestion pipeline that had that table at 09:00."""

    def stages(log):
        loses_a_table(log)

    def ingests(log):
        ingest(log, "09:00", [KEPT, GONE], source).state(at("09:02"), "COMPLETED")
        story(log, source)

    stages.__name__, ingests.__name__ = f"{name}_gateway", f"{name}_ingestion"
    source = gateway(stages)
    return source, scenario(ingests, kind="MANAGED_INGESTION", **config)


def complete(flows, **options):
    return lambda log, source: ingest(log, "11:40", flows, source, **options).state(at("11:42"), "COMPLETED")


def taken_out_with_a_limit(log, source):
    complete([KEPT])(log, source)
    log.settings["max_lag_seconds"] = 600


ENDED = [pair("taken_out", taken_out_with_a_limit), pair("unlisted", complete([KEPT], is_defined=False))]
NOT_ENDED = [
    pair("still_ingested", complete([KEPT, GONE])),
    pair("partly_refreshed", complete([KEPT], refresh_selection=["kept"])),
    pair("awaited", lambda log, source: ingest(log, "11:40", [KEPT], source)),
    pair("validated_without", complete([KEPT], validate_only=True)),
    pair("shared", complete([KEPT])),
]


@connector
def second_reader(log):
    ingest(log, "09:30", [GONE], NOT_ENDED[-1][0]).state(at("09:32"), "COMPLETED")


@gateway
def retired_by_hand(log):
    loses_a_table(log)
    log.table_settings["gone"] = {"retired": True}


def test_a_gateways_table_ends_when_it_is_taken_out_or_retired(estate):
    for log in (retired_by_hand, *(log for both in ENDED for log in both)):
        assert verdict(estate, log) == ("healthy",), log.name
    assert estate.one("table_progress", ENDED[0][0], "status", table_name=GONE.table) == "stopped"
    assert [row for row in estate.rows("settings_problems") if retired_by_hand.name in row.values()] == []


def test_nothing_less_ends_it(estate):
    for source, _ in NOT_ENDED:
        assert estate.one("alerts", source, "rule table_name") == ("table_stalled", GONE.table), source.name
