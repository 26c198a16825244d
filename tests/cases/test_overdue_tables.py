"""The tables of an overdue pipeline. The clock stands at 12:00."""

from tests.cases.stories import BRONZE, GOLD, ago, running, succeed
from tests.support.estate import scenario
from tests.support.project import at


@scenario
def stopped_17_days_ago(log):
    log.settings["expected_interval_minutes"] = 1440
    log.table_settings["gold"] = {"expected_interval_minutes": 31 * 1440}
    succeed(log, ago(days=17))


@scenario
def refreshes_bronze_and_is_canceled(log):
    log.settings["schedule"] = "0 6 * * *"
    succeed(log, ago(days=17))
    update = running(log, at("06:00"), flows=[])
    update.progress(at("06:05"), BRONZE, "COMPLETED", rows={"output": 5})
    update.state(at("06:06"), "CANCELED")


def test_the_tables_of_an_overdue_pipeline_are_overdue_unless_they_are_on_time_themselves(estate):
    assert estate.pick("table_progress", stopped_17_days_ago, "table_name status") == [
        (BRONZE.table, "overdue"),
        (GOLD.table, "complete"),
    ]
    assert estate.pick("table_progress", refreshes_bronze_and_is_canceled, "table_name status") == [
        (BRONZE.table, "complete"),
        (GOLD.table, "overdue"),
    ]
    assert estate.alerts(stopped_17_days_ago) == [("overdue", "page")]
