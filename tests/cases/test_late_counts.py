"""A run whose last events have yet to arrive is not empty. The clock stands at 12:00."""

from tests.cases.stories import BRONZE, ago, fail, running
from tests.support.estate import scenario
from tests.support.project import at


def rerun_after_four_failures(log):
    for days in range(35, 0, -1):
        update = log.start(ago(days=days, hours=4))
        update.progress(ago(days=days, hours=3.9), BRONZE, "COMPLETED", rows={"output": 50_000})
        update.state(ago(days=days, hours=3.9), "COMPLETED")
    for time in ("08:00", "08:10", "08:20", "08:30"):
        fail(log, at(time), flow=BRONZE, exceptions=[("QuotaException", f"{log.name} is over its quota.")])
    return running(log, at("11:20"), flows=[BRONZE])


@scenario
def rerun_without_its_counts(log):
    update = rerun_after_four_failures(log)
    update.progress(at("11:21"), BRONZE)
    update.state(at("11:30"), "COMPLETED")


@scenario
def rerun_without_its_ending(log):
    rerun_after_four_failures(log).progress(at("11:58"), BRONZE, "COMPLETED")


@scenario
def rerun_that_found_nothing(log):
    update = rerun_after_four_failures(log)
    update.progress(at("11:21"), BRONZE, "COMPLETED")
    update.state(at("11:30"), "COMPLETED")


def test_a_run_is_not_taken_for_empty_before_its_last_events_arrive(estate):
    for log in (rerun_without_its_counts, rerun_without_its_ending):
        assert estate.rows("alerts", log, rule="volume_anomaly") == []
    assert estate.one("alerts", rerun_that_found_nothing, "rule observed_value") == ("volume_anomaly", 0)
