"""missed_runs, against the hand calculations of the service levels."""

from collections import Counter

from tests.cases.test_service_levels import due_before_midnight, march, sound_on_weekdays


def test_a_late_run_and_one_that_never_came_are_both_missed(estate):
    assert sorted(estate.pick("missed_runs", due_before_midnight, "due_at deadline_at")) == [
        (march(9, "23:50"), march(10, "00:20")),
        (march(10, "23:50"), march(11, "00:20")),
    ]
    assert estate.rows("missed_runs", sound_on_weekdays) == []


def test_they_are_the_runs_that_the_service_levels_count_as_not_met(estate):
    missed = Counter((row["pipeline_id"], row["due_at"].date()) for row in estate.rows("missed_runs"))
    days = [row for row in estate.rows("service_levels") if row["runs_due"] is not None]
    assert [missed[row["pipeline_id"], row["service_date"]] for row in days] == [
        row["runs_due"] - row["runs_met"] for row in days
    ]
