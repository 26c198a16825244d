"""Each day is judged by the trigger that the job had then, against hand calculations. The feed's clock is at 11:50."""

import pytest

from tests.cases.stories import bare_runs
from tests.cases.test_service_levels import RUNS, days
from tests.support.project import at
from tests.system_table import job_history as case
from tests.system_table.tables import put_inventory
from tools.simulator.account import COLUMNS, TRIGGER, Account
from tools.simulator.log import Log

# Nothing is due before a pipeline's first event, which is the start of its first run.
NONE_DUE, MET, UNPROMISED = (0, 0, 0), (1, 1, 0), (None, None, 0)


@pytest.fixture
def runs(region):
    return lambda log, columns=RUNS: days(region, log, columns)


def test_the_runs_that_a_pause_skips_are_missed_and_the_days_before_stay(runs):
    # It is overdue from 19:30.
    assert runs(case.still_paused) == {9: (23, 23, 0), 10: (24, 24, 0), 11: (24, 19, 270), 12: (12, 0, 710)}


def test_they_stay_missed_once_the_job_is_resumed(runs):
    # It was overdue from 15:30 until 08:10.
    assert runs(case.was_paused) == {9: (23, 23, 0), 10: (24, 15, 510), 11: (24, 16, 490), 12: (12, 12, 0)}


def test_a_pause_counts_until_something_else_starts_the_job(runs):
    missed = {8: (1, 0, 1440 - 390), 9: (1, 0, 910)}
    assert runs(case.taken_over) == {6: NONE_DUE, 7: MET} | missed | dict.fromkeys((10, 11, 12), UNPROMISED)


def test_each_part_of_the_day_of_a_change_has_its_own_schedule(runs):
    # On the 10th, 13 hourly runs and the one at 18:00. That of the 11th is missed.
    assert runs(case.now_daily) == {9: (23, 23, 0), 10: (14, 14, 0), 11: (1, 0, 330), 12: (0, 0, 710)}
    assert runs(case.other_zone) == {8: NONE_DUE, 9: MET, 10: (2, 2, 0), 11: MET, 12: MET}


def test_a_longer_period_does_not_excuse_an_earlier_gap(runs):
    # After 06:10 on the 9th it had 9 hours, and took 12.
    assert runs(case.longer_period) == {9: (3, 2, 180), 10: (3, 3, 0), 11: (2, 2, 0), 12: MET}


def test_an_earlier_schedule_keeps_its_allowance_for_the_tasks_before(runs):
    assert runs(case.now_first) == {6: NONE_DUE} | dict.fromkeys(range(7, 13), MET)


def test_a_job_answers_only_for_the_time_in_which_it_had_the_pipeline(runs):
    assert runs(case.other_job) == {7: NONE_DUE} | dict.fromkeys(range(8, 13), MET)
    assert runs(case.joined_a_job) == {9: UNPROMISED, 10: NONE_DUE, 11: MET, 12: MET}


def test_a_jobs_deletion_keeps_the_past_and_ends_the_wait_for_a_missed_run(runs):
    assert runs(case.lost_its_job) == {8: NONE_DUE, 9: MET, 10: (1, 0, 150), 11: UNPROMISED, 12: UNPROMISED}
    assert [runs(case.lost_its_job, "promise")[day] for day in (10, 11)] == [("schedule",), (None,)]


def test_a_pipeline_that_became_continuous_keeps_its_earlier_runs(runs):
    assert runs(case.now_continuous) == {8: NONE_DUE, 9: MET, 10: MET, 11: UNPROMISED, 12: UNPROMISED}


def test_of_several_triggers_the_one_that_runs_applies_and_a_trigger_can_be_paused(region, runs):
    assert region.one("run_health", case.several_triggers, "schedule health") == ("0 0 6 * * ?", "overdue")
    assert runs(case.several_triggers) == {9: NONE_DUE, 10: MET, 11: MET, 12: (1, 0, 320)}
    assert region.one("int_lakeflow__pipelines", case.paused_trigger, "paused_since") == at("01:00")


def test_a_trigger_that_does_not_apply_is_listed_with_the_fix(project, monkeypatch):
    monkeypatch.setitem(COLUMNS["jobs"], "triggers", [TRIGGER | {"cron": "string"}])
    triggers = {
        "one": [case.DAILY, {}],
        "two": [case.DAILY, case.period(2)],
        "unknown": [{"cron": "0 0 6 * * ?"}, {}],
        "promised": [{"cron": "0 0 6 * * ?"}, {}],
    }
    account, logs = Account(), {name: Log(name) for name in triggers}
    for name, log in logs.items():
        bare_runs(log, [at("06:00")])
        account.change_job(name, None, trigger_type="MULTIPLE", triggers=triggers[name])
        account.credit_job(name, log)
    (project.folder / "seeds/pipeline_settings.csv").write_text("pipeline_name,schedule\npromised,0 6 * * *\n")
    put_inventory(project, account)
    project.use({"table": project.put_table("logs", [event for log in logs.values() for event in log.events])})
    project.build("--select", "+settings_problems", "--exclude-resource-type", "test")

    def problems():
        names = {log.id: name for name, log in logs.items()}
        return {names[row["pipeline_key"]]: row["problem"] for row in project.rows("settings_problems")}

    fix = " Give the pipeline a schedule or expected_interval_minutes in the settings."
    assert problems() == {
        "two": "Job two has several triggers, and only the one every 2 h applies." + fix,
        "unknown": "No schedule can be read from the triggers of job unknown." + fix,
    }

    project.query(f"""create view {project.raw}.odd_jobs as
        select workspace_id, job_id, trigger_type, change_time, delete_time, split('CRON TABLE', ' ') as triggers
        from {project.raw}.jobs""")
    project.set(jobs_table=f"{project.raw}.odd_jobs").run("+stg_lakeflow__inventory")
    assert problems() == {
        name: f"No schedule can be read from the triggers of job {name}.{fix}" for name in ("one", "two", "unknown")
    }
