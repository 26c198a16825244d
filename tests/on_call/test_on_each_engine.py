from unittest import mock

from lakeflow_monitor.on_call.ack import acknowledge
from lakeflow_monitor.on_call.alerts import open_alerts
from lakeflow_monitor.warehouse import Warehouse
from tests.on_call.test_is_fresh import reasons
from tests.on_call.test_who_has_it import ODD


def test_the_queries_of_status_and_ack_run(estate):
    project, (alert_id, *_) = estate.project, estate.pick("alerts", None, "alert_id")
    with mock.patch.dict("os.environ", project.environment), Warehouse(project.arguments()) as warehouse:
        counts = {name: len(warehouse.rows(name)) for name in warehouse.analyses("on_call")}
        acknowledge(warehouse, alert_id, ODD, ODD, takes=True)
        taken = [alert for alert in open_alerts(warehouse) if alert["acknowledged_by"]]
    project.query(f"delete from {project.schema}.alert_notes")
    assert (counts["on_call_monitor"], counts["on_call_alerts"] >= len(estate.rows("alerts"))) == (1, True)
    assert [(each["alert_id"], each["acknowledged_by"], each["notes"][0]["note"]) for each in taken] == [
        (alert_id, ODD, ODD)
    ]


def test_is_fresh_runs(estate):
    several, unknown = reasons(estate.project, ("clean", 1), ("it's not there", 1))
    assert several[0].startswith("Several tables have this name")
    assert unknown == ["No log has a table of this name."]
