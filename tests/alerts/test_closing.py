"""An alert closes only on evidence, says which, and keeps its id until then."""

import pytest

from tests.alerts.steps import ALERTS, NO_CAPACITY, build, clock, endings, failed, operate, overdue
from tests.cases.stories import bare_runs
from tests.support.project import at
from tools.simulator.log import Log, gateway_flows, minutes


def test_an_outage_ends_as_its_members_do_and_a_gateways_table_when_it_reports(duck):
    other = [("TimeoutException", "The source is down.")]
    mended = [failed(f"mended_{number}", exceptions=NO_CAPACITY) for number in range(5)]
    partly = [failed(f"partly_{number}", "09:05", other) for number in range(5)]
    gateway, (orders, items) = Log("gateway", kind="INGESTION_GATEWAY"), (gateway_flows(f"a.b.{n}")[1] for n in "oi")
    first = gateway.start(at("09:00")).state(at("09:01"), "RUNNING")
    first.heartbeat(at("09:05"), orders)
    for minute in range(5, 61, 5):
        first.heartbeat(at("09:00") + minutes(minute), items)
    logs = [*mended, *partly, gateway]
    build(duck.set(storm_minutes=0), "10:00", logs)

    for log in [*mended, partly[0]]:
        bare_runs(log, [at("10:01")], length=2)
    first.state(at("10:02"), "CANCELED")
    second = gateway.start(at("10:03")).state(at("10:04"), "RUNNING")
    second.heartbeat(at("10:05"), items)
    build(duck, "10:06", logs)
    outages = sorted(duck.rows("alert_history", rule="outage"), key=lambda row: row["since"])
    assert [row["closed_because"] for row in outages] == ["recovered", "replaced"]
    assert endings(duck)["gateway"] == [("table_stalled", None)]

    second.heartbeat(at("10:08"), orders)
    build(duck, "10:09", logs)
    assert endings(duck)["gateway"] == [("table_stalled", "recovered")]

    operate(duck, "forget_pipeline", pipeline_id=partly[1].id, confirm=partly[1].id)
    (forgotten,) = duck.rows("alert_history", closed_because="forgotten")
    assert (forgotten["rule"], forgotten["pipeline_name"]) == ("update_failed", None)
    assert duck.rows("alert_history", pipeline_id=partly[1].id) == []


def test_an_alert_that_opens_twice_under_one_as_of_has_two_rows(duck):
    log = overdue("orders")
    for is_retired in (False, True, False):
        log.settings["retired"] = is_retired
        build(duck, "10:00", [log])
    assert endings(duck) == {"orders": [("overdue", "retired"), ("overdue", None)]}
    assert len(duck.rows("alerts")) == 1


def test_the_log_and_the_users_alerts_gain_a_column_and_keep_their_rows(duck):
    log = failed("orders")
    build(duck, "10:00", [log])
    columns = duck.folder / "macros/alerts/columns.sql"
    columns.write_text(columns.read_text().replace("'affected': 'string',", "'affected': 'string', 'team': 'string',"))
    for name in ("int_lakeflow__alert_conditions", "alerts"):
        path = duck.folder / f"models/alerts/{name}.sql"
        text = path.read_text().replace(" affected.affected,", " affected.affected, 'a' as team,")
        text = text.replace(" outages.affected,", " outages.affected, null,")
        path.write_text(text.replace("as acknowledged_at\nfrom", "as acknowledged_at, open_alerts.team\nfrom"))
    with (duck.folder / "models/alerts/alerts.yml").open("a") as contract:
        contract.write("      - {name: team, data_type: string}\n")
    clock(duck, "10:10").build(*ALERTS, parse=True)
    assert [row["team"] for row in duck.rows("alerts")] == ["a"]
    (row,) = duck.rows("int_lakeflow__alert_log", rule="update_failed")
    assert (row["team"], row["recorded_at"]) == ("a", at("10:00"))


@pytest.mark.parametrize("model", ["usual_ranges", "anomalies"])
def test_pages_go_on_while_an_anomaly_model_fails_from_the_first_build(duck, model):
    path = duck.folder / f"models/intermediate/status/anomalies/int_lakeflow__{model}.sql"
    path.write_text("{{ config(materialized='table') }} select no_such_column")
    duck.use({"table": duck.put_table("log", failed("orders").events)})
    run = duck.build(*ALERTS, check=False, parse=True)
    assert run.statuses[f"int_lakeflow__{model}"] == "error"
    assert endings(duck) == {"orders": [("update_failed", None)]}
