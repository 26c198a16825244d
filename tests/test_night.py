"""A simulated bad night, built every half hour. Its wants are model-written, without sight of the rules."""

import os
from unittest import mock

from lakeflow_monitor.backtest import backtest
from tests.support.project import plain
from tools.bench.night import complaints, live_through, scorecard
from tools.simulator.night.first import first_night
from tools.simulator.night.stage import BETWEEN_BUILDS


def test_each_fault_wakes_its_owner_once_and_in_time_and_a_backtest_says_so_too(duck):
    def dbt(command, variables):
        duck.vars.update(variables)
        duck.dbt(*command)

    night = first_night()
    pages = live_through(night, duck.folder, duck.database, dbt)
    assert not complaints(night, pages), scorecard(night, pages)

    with mock.patch.dict(os.environ, duck.environment):
        replayed = backtest(duck.arguments(), night.dawn - night.dusk, BETWEEN_BUILDS).pages
    times = {(page["alert_id"], page["owner"]): plain(page["paged_at"]) for page in replayed}
    assert (times.keys(), len(replayed)) == ({(page["alert_id"], page["owner"]) for page in pages}, len(pages))
    # These builds got their events five minutes late. The benchmark compares every column, without that lag.
    for page in pages:
        assert times[page["alert_id"], page["owner"]] in (page["paged_at"], page["paged_at"] - BETWEEN_BUILDS)
