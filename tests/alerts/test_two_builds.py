"""What two builds make of the stories in morning.py, on both engines."""

import pytest

from tests.alerts import causes
from tests.alerts.morning import STORIES, UNSEEN
from tests.alerts.steps import build, endings, operate
from tests.conftest import APART, ENGINES
from tests.support.estate import Estate
from tests.support.project import DuckProject, SparkProject, at
from tools.simulator.log import Log


@pytest.fixture(scope="module", params=ENGINES)
def builds(request, tmp_path_factory):
    """The rows after the first build, and after the second, which is a full refresh."""
    folder = tmp_path_factory.mktemp("builds")
    on_spark = request.param == "spark"
    project = SparkProject(folder, request.getfixturevalue("spark")) if on_spark else DuckProject(folder)
    project.with_delta_only_for_state().set(**APART)
    stories = [story(project) for story in STORIES + causes.STORIES]

    def step(time, flags, models):
        logs = [log for story in stories for log in next(story)]
        together, apart = [log for log in logs if log.name != UNSEEN], [log for log in logs if log.name == UNSEEN]
        estate = Estate(project, build(project, time, together, *flags, apart=apart, parse=True))
        for model in ("alerts", "alert_history", *models):
            estate.rows(model)
        return estate

    first = step("10:00", ["--select", "+table_impact", "+full_refresh_rule"], ["table_impact"])
    second = step("10:10", ["--full-refresh", "--select", "+monitoring_coverage"], ["monitoring_coverage"])
    (project.folder / "models/custom/full_refresh_rule.sql").unlink()
    return first, second


def of(names, rows):
    return [row for row in rows if row["pipeline_name"] in names.split()]


def test_the_pages_of_a_gateways_table_close_when_it_is_taken_out_or_retired(builds):
    found = endings(builds[1])
    for name, closed_because in {"pruned": "retired", "unpaired": "retired", "restarted": None}.items():
        assert found[name] == [("table_failed", closed_because), ("table_stalled", closed_because)], name


def test_a_log_that_is_no_longer_read_is_a_gap_with_the_setting_that_brings_it_back(builds):
    gaps = builds[1].rows("monitoring_coverage", gap="not_read")
    assert {row["pipeline_name"]: row["setting"] for row in gaps} == {
        "excluded": "lakeflow_exclude_pipelines",
        UNSEEN: "lakeflow_sources",
    }


def test_each_alert_closes_for_its_own_reason_or_stays_open_under_its_id(builds):
    first, second = builds
    still_failed = [("update_failed", None)]
    expected = {
        "recovers": [("overdue", "recovered")],
        "relaxed": [("overdue", "settings_changed")],
        "fails": [("overdue", "replaced"), *still_failed],
        "retired": [("overdue", "retired")],
        "excluded": [("update_failed", "settings_changed")],
        "unseen": [("overdue", None), ("source_unreadable", None)],
        "stream": [("pipeline_down", None)],
        "stuck": [("stuck", None)],
        "retries": still_failed,
        "again": [("update_failed", "recovered"), *still_failed],
        "late_success": still_failed,
        # It has restarted, and has yet to report.
        "gateway": [("gateway_down", None)],
        # The ticket is for the user's rule.
        None: [("outage", None), ("rule_broken", None)],
        **{f"hit_{name}": still_failed for name in (*range(5), "late")},
    }
    found = endings(second)
    assert {name: found[name] for name in expected} == expected

    ids = {row["pipeline_name"]: row["alert_id"] for row in first.rows("alerts")}
    pages = {row["pipeline_name"]: row["alert_id"] for row in second.rows("alerts", severity="page")}
    kept = ("unseen", "retries", "late_success", "gateway", None)
    assert {name: pages[name] for name in kept} == {name: ids[name] for name in kept}
    assert len(second.rows("alerts", caused_by=ids[None])) == 6


def states(builds, *names):
    """Of each pipeline's one open alert after the second build, its severity and the pipeline that it is put under."""
    history = builds[1].rows("alert_history")
    pipelines = {row["alert_id"]: row["pipeline_name"] for row in history}
    rows = [builds[1].one("alerts", None, "severity caused_by", pipeline_name=name) for name in names]
    return [(severity, pipelines.get(cause)) for severity, cause in rows]


def test_a_ticket_pages_when_the_first_page_closes_unless_someone_is_on_it(builds):
    assert builds[0].pick("alerts", None, "severity", pipeline_name="left_second") == ["ticket"]
    found = states(builds, "left_second", "rerun_second", "manual_second")
    assert found == [("page", None), ("ticket", "rerun_first"), ("ticket", "manual_first")]


def test_a_higher_tier_pages_again_and_an_earlier_failure_that_arrives_late_does_not(builds):
    found = states(builds, "rising_first", "rising_second", "late_first", "late_second")
    assert found == [("page", None), ("page", None), ("ticket", "late_second"), ("page", None)]


def test_the_first_failed_table_keeps_the_page_when_the_others_follow(builds):
    first, second = (build.pick("alerts", None, "rule severity", pipeline_name="crumbling") for build in builds)
    assert (first, second) == ([("table_failed", "page")], [("table_failed", "page"), ("tables_broken", "ticket")])


def test_neither_a_reader_nor_a_rerun_pages_while_it_has_its_time(builds):
    assert states(builds, "patient_reader") == [("ticket", "silent_upstream")]
    assert endings(builds[1])["started_anew"] == [("stuck", None)]


def test_a_snooze_upstream_does_not_silence_another_owners_top_tier(builds):
    first, _ = builds
    names = {row["alert_id"]: row["pipeline_name"] for row in first.rows("alert_history")}
    alerts = of("source theirs theirs_next own behind_own lesser", first.rows("alerts"))
    assert {row["pipeline_name"]: (row["severity"], names.get(row["caused_by"])) for row in alerts} == {
        "theirs": ("page", None),
        "theirs_next": ("ticket", "theirs"),
        "own": ("ticket", "source"),
        "behind_own": ("page", None),
        "lesser": ("ticket", "source"),
    }


def test_the_lineage_table_and_a_gateway_pair_tell_what_is_upstream_and_downstream(builds):
    first, _ = builds
    impacts = first.pick("table_impact", None, "table_name downstream_table_name is_assumed")
    assert [row for row in impacts if not row[0].startswith("main.crm.")] == [
        ("main.erp.items", "main.sales.daily", True),
        ("main.erp.items", "main.sales.stock", True),
        ("main.erp.orders", "main.sales.daily", False),
    ]
    pages = of("erp in reader x", first.rows("alerts", severity="page"))
    assert sorted(row["pipeline_name"] for row in pages) == ["erp", "x"]
    (page,) = first.rows("alerts", pipeline_name="erp")
    assert page["affected"] == "in, reader"
    assert first.pick("alerts", None, "pipeline_name", caused_by=page["alert_id"]) == ["in", "reader"]


def test_a_rule_of_the_users_own_is_an_alert_like_ours_and_a_broken_one_stops_nothing(builds):
    first, second = builds
    by_hand = Log("by_hand")
    assert first.one("alerts", by_hand, "rule owner since") == ("full_refresh", "finance", at("09:00"))
    assert first.one("alerts", by_hand, "link") == f"https://example.test/pipelines/{by_hand.id}"

    assert "The rule full_refresh_rule cannot be read" in second.last_run.output
    rows = of("by_hand failing", second.rows("alert_history")) + second.rows("alert_history", rule="rule_broken")
    assert sorted((row["rule"], row["opened_at"], row["closed_at"]) for row in rows) == [
        ("full_refresh", at("10:00"), None),
        ("rule_broken", at("10:10"), None),
        ("update_failed", at("10:10"), None),
    ]


def test_a_snooze_quiets_a_rule_of_the_users_own_until_it_is_ended(builds):
    def paged():
        return sorted(row["pipeline_name"] for row in of("by_hand failing", project.rows("alerts", severity="page")))

    project = builds[1].project
    operate(project, "snooze", pipeline_name="BY_*", hours=1, by="on-call", reason="It was planned")
    assert paged() == ["failing"]
    operate(project, "unsnooze", pipeline_name="by_*")
    assert paged() == ["by_hand", "failing"]
