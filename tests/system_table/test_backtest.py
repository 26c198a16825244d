"""A deployed monitor's copy, replayed on DuckDB at the moment of its one build, has that build's alerts."""

import os
from datetime import timedelta
from unittest import mock

from lakeflow_monitor.backtest import backtest
from tests.support.project import plain

COMPARED = ("alert_id", "severity", "owner", "since", "reason", "caused_by", "link")


def test_one_step_gives_the_alerts_of_the_real_build(region):
    with mock.patch.dict(os.environ, region.project.environment):
        outcome = backtest(region.project.arguments(), timedelta(minutes=1), timedelta(hours=1))
    shown = [row for row in outcome.history if not row["is_quiet"]]
    replayed, built = (
        sorted(tuple(plain(row[name]) for name in COMPARED) for row in rows)
        for rows in (shown, region.project.rows("alerts"))
    )
    assert len(built) > 20
    assert replayed == built
