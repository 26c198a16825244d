"""Since when a table has been behind. The clock stands at 12:00."""

from tests.cases.stories import BRONZE, running
from tests.support.estate import scenario
from tests.support.project import at
from tools.simulator.continuous import ticks
from tools.simulator.log import gateway_flows, minutes

gateway = scenario(kind="INGESTION_GATEWAY")
CDC = gateway_flows("main.sales.orders")[1]


def report_backlog(update, since, until, backlog_seconds):
    for moment in ticks(at(since), at(until), minutes(5)):
        update.progress(moment, BRONZE, rows={"output": 1}, metrics={"backlog_seconds": backlog_seconds})


@scenario(continuous=True)
def behind_for_two_hours(log):
    log.settings["max_lag_seconds"] = 600
    update = running(log, at("06:00"), flows=[BRONZE])
    report_backlog(update, "06:05", "07:00", 5000)
    report_backlog(update, "07:00", "09:10", 30)
    report_backlog(update, "09:10", "09:20", 700)
    report_backlog(update, "09:20", "09:50", 600)
    report_backlog(update, "09:50", "11:00", 2000)
    update.state(at("11:00"), "CANCELED")
    report_backlog(running(log, at("11:01"), flows=[BRONZE]), "11:05", "12:00", 900)


@scenario
def behind_in_each_run(log):
    log.settings["max_lag_seconds"] = 600
    first = running(log, at("08:00"), flows=[BRONZE])
    report_backlog(first, "08:05", "08:20", 5000)
    first.progress(at("08:20"), BRONZE, "COMPLETED")
    first.state(at("08:20"), "COMPLETED")
    report_backlog(running(log, at("11:30"), flows=[BRONZE]), "11:35", "12:00", 5000)


@gateway
def stages_unread(log):
    update = running(log, at("09:00"), flows=[CDC])
    for moment in ticks(at("09:30"), at("12:00"), minutes(5)):
        update.heartbeat(moment, CDC, 3)


@scenario(kind="MANAGED_INGESTION")
def reads_nothing(log):
    log.settings.update(paired_gateway="stages_unread", max_lag_seconds=1800)
    update = running(log, at("09:10"), flows=[CDC])
    update.progress(at("09:15"), CDC, "COMPLETED")
    update.state(at("09:15"), "COMPLETED")


def test_lag_dates_from_the_breach_of_its_limit(estate):
    assert estate.one("alerts", behind_for_two_hours, "rule since") == ("lag", at("09:55"))
    assert estate.one("alerts", behind_in_each_run, "rule since") == ("lag", at("11:40"))
    assert estate.one("alerts", reads_nothing, "rule since") == ("lag", at("10:05"))
