from dataclasses import replace
from unittest import mock

from lakeflow_monitor.notify.ledger import Entry, Ledger
from lakeflow_monitor.warehouse import Warehouse


def test_the_ledger_is_read_and_written_on_spark(spark_estate):
    project, labels = spark_estate.project, '{"name": "it\'s \\" ${a} é"}'
    with mock.patch.dict("os.environ", project.environment), Warehouse(project.arguments()) as warehouse:
        ledger = Ledger(warehouse, "routes")
        alerts = ledger.alerts()
        assert sorted(alert.alert_id for alert in alerts) == spark_estate.pick("alerts", None, "alert_id")
        deleted = replace(alerts[0], alert_id="deleted")
        ledger.start()
        ledger.record([Entry("opened", alert, "digest", "route 1", labels) for alert in (alerts[0], deleted)])
        assert ledger.error is None
        told = {alert.key: (alert.state, alert.told["digest"][0].labels) for alert in ledger.alerts() if alert.told}
    assert told == {alerts[0].key: ("open", labels), deleted.key: ("closed", labels)}
