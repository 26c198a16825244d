"""The report, as someone on call uses it."""

import re

import pytest
from playwright.sync_api import expect

from tests.report.morning import (
    HOSTILE_NAME,
    MARKUP,
    STALLED,
    billing,
    forgotten,
    gateway,
    hanging,
    retried,
    revenue,
    signups,
    warehouse,
)
from tests.report.screen import cells, column, figures, listed_alerts, section, tooltip
from tools.browser import wait_until_drawn

pytestmark = pytest.mark.xdist_group("report")


def tab_to(page, wanted):
    for _ in range(40):
        page.keyboard.press("Tab")
        assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") != "none"
        if wanted.evaluate("node => node === document.activeElement"):
            return
    pytest.fail(f"Tab does not reach {wanted}.")


def test_from_an_alert_to_its_cause_and_back(visit, report):
    page = visit(report)
    expect(page.locator("#freshness")).to_contain_text(
        "Newest event: 2026-03-12 12:00. Logs last read: 2026-03-12 12:00."
    )
    page.get_by_label("Owner").select_option("growth")
    page.get_by_label("Search").fill("OVERDUE")
    # The page is finance's, and is kept for the sake of growth's ticket.
    expect(listed_alerts(page)).to_have_text(["billing", "revenue"])
    listed_alerts(page).last.click()
    expect(page.locator("h1")).to_have_text("revenue overdue")
    page.locator("p", has_text="Caused by").get_by_role("link").click()
    expect(page.locator("h1")).to_have_text("billing failing")

    error = section(page, "Latest error")
    expect(error.locator("pre")).to_have_text("[UNRESOLVED_COLUMN] The column `region_code` cannot be resolved.")
    expect(error).to_contain_text("Logged as: [STREAM_FAILED] The query stopped.")
    expect(error).to_contain_text("First step: A column in the query is gone or renamed.")
    error.get_by_text("2 other errors").click()
    assert [row[1] for row in cells(error)] == ["2026-03-12 09:00", "2026-03-12 06:06"]
    assert [row[1:] for row in cells(section(page, "Tables"))] == [
        ["failed", "streaming", "2026-03-12 07:06", "4.9 h", "2,000"]
    ]
    assert cells(section(page, "Downstream"))[0][:5] == ["revenue", "overdue", "growth", "1", "prod.revenue.facts"]
    assert [row[2:5] for row in cells(section(page, "Past alerts"))] == [
        ["2026-03-12 12:00", "still open", ""],
        ["2026-03-12 06:50", "2026-03-12 12:00", "recovered"],
    ]

    page.reload()
    expect(page.locator("h1")).to_have_text("billing failing")
    page.go_back()
    expect(page.locator("h1")).to_have_text("revenue overdue")
    page.go_back()
    expect(listed_alerts(page)).to_have_text(["billing", "revenue"])
    expect(page.get_by_label("Owner")).to_have_value("growth")


def test_an_outage_is_one_thing(visit, report):
    page = visit(report)
    expect(page.locator("h1")).to_have_text("8 pages, 2 tickets, 3 of 16 pipelines healthy")
    assert sorted(listed_alerts(page).all_inner_texts()) == sorted(
        ["Outage", "billing", "crm", "signups", "hanging", HOSTILE_NAME, HOSTILE_NAME, *["warehouse"] * 3]
    )
    # The incident of `forgotten` is the last thing that it logged, and five days old.
    assert column(section(page, "Incidents")) == [HOSTILE_NAME, "billing", "billing", "retried"]
    expect(page.get_by_text("6 incidents of an outage")).to_be_visible()
    page.get_by_text("It explains 6 alerts").click()
    expect(listed_alerts(page).filter(has_text="erp_")).to_have_count(6)

    page.get_by_label("Owner").select_option("supply")
    expect(listed_alerts(page)).to_have_text(["Outage", "erp_3", "erp_2", "erp_1", "erp_0", "crm"])
    listed_alerts(page).first.click()
    expect(section(page, "The alert")).to_contain_text("Affected: erp_0, erp_1, erp_2, erp_3, erp_4, erp_5")
    expect(section(page, "It explains 6 alerts").get_by_role("link")).to_have_count(6)


def test_it_works_by_keyboard(visit, report):
    page = visit(report)
    tab_to(page, page.get_by_label("Search"))
    page.keyboard.type("region_code\n")
    expect(listed_alerts(page)).to_have_text(["billing"])
    tab_to(page, listed_alerts(page))
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="billing failing")).to_be_focused()

    runs = section(page, "Runs by phase")
    tab_to(page, runs.locator("summary"))
    page.keyboard.press("Enter")
    assert [row[1] for row in cells(runs)] == ["dry run", "failed", "completed", "failed", "completed"]
    page.go_back()
    expect(listed_alerts(page)).to_be_focused()


def test_a_runs_tooltip_has_its_phases(visit, report):
    page = visit(report, f"pipeline={revenue.id}")
    assert tooltip(page, section(page, "Runs by phase").locator(".runs_marks path").first) == {
        "Started": "2026-03-12 07:20",
        "Outcome": "completed",
        "Trigger": "job task",
        "Duration": "7 min",
        "Waiting": "60 s",
        "Setup": "2 min",
        "Running": "4 min",
        "Rows": "1,000",
    }


def test_a_volume_ticket_leads_to_the_days_outside_the_usual_range(visit, report):
    page = visit(report)
    listed_alerts(page).filter(has_text="signups").click()
    volume = section(page, "Volume")
    days = figures(volume)
    assert [(day[0], day[1], day[4]) for day in days[1:3]] == [
        ("2026-03-11", "7", "outside"),
        ("2026-03-10", "1,002", "usual"),
    ]
    wait_until_drawn(page)
    shown = tooltip(page, volume.locator(".mark-symbol.role-mark path").nth(1))
    low, high = (int(number.replace(",", "")) for number in shown["Range"].split(" to "))
    assert (shown["Rows"], 7 < low <= 1000, high >= 1004) == ("7", True, True)


def test_the_fleets_errors_incidents_gateways_and_expectations(visit, report):
    page = visit(report, "owner=finance")
    # A failed run logs its flow's error and its own.
    assert figures(section(page, "Errors by hour")) == [
        [f"2026-03-12 {hour}:00", errors, "0"] for hour, errors in (("06", "2"), ("08", "2"), ("09", "1"), ("10", "1"))
    ]
    assert [row[1] for row in cells(section(page, "Incidents"))] == ["open", "recovered"]
    page.get_by_role("link", name="Quality").click()
    rules = cells(section(page, "Failing expectations"))
    assert rules == [["billing", "finance", "prod.billing.facts", "has_id", "2026-03-12 05:00", "2,000", "20", "1.00%"]]

    page = visit(report, "view=gateways")
    crm = section(page, "crm")
    expect(crm.locator("tbody tr").first).to_contain_text(re.compile("prod.crm.orders.*stalled"))
    crm.get_by_role("button", name="Show 25 more").click()
    assert sorted(row[0].split()[0] for row in cells(crm)) == sorted(gateway.truth.tables)
    expect(crm.locator("tbody tr").nth(5)).to_be_focused()


def test_the_review_has_service_levels_and_costs_by_owner(visit, report):
    page = visit(report, "view=review")
    levels = {row[0]: row[1:] for row in cells(section(page, "Service levels by owner"))}
    assert levels["marketing"][:3] == ["30", "29", "96.66%"]
    # In billing's 420 minutes, it was down for the 60 from 06:07 and the 233 from 08:07.
    assert levels["finance"][3:] == ["30.23%", "2", "60 min"]
    assert cells(section(page, "Non-production by owner")) == [["marketing", "100.00%", "0"]]
    costs = section(page, "Cost by owner")
    assert cells(costs) == [["finance", "40", "20.00 USD"], ["growth", "10", "5.00 USD"], ["(none)", "2", "1.00 USD"]]
    by_pipeline = section(page, "Cost by pipeline")
    assert [row[0] for row in cells(by_pipeline)] == ["billing", "revenue", "erp_5", "unlogged"]
    expect(costs).to_contain_text("Total: 26.00 USD")

    page.get_by_label("Tier").select_option("2")
    assert cells(costs) == [["growth", "10", "5.00 USD"]]
    assert [row[0] for row in cells(by_pipeline)] == ["revenue", "erp_5"]
    expect(by_pipeline).to_contain_text("Total: 5.00 USD")


def test_log_text_stays_text_and_links_are_only_http(visit, report):
    page = visit(report, "search=onerror")
    injected = page.locator("img, i")
    timeline = section(page, "Runs in the last two days")
    expect(timeline.locator("svg").get_by_text(HOSTILE_NAME, exact=True)).to_be_visible()
    assert tooltip(page, timeline.locator(".mark-rect.role-mark path").first)["Pipeline"] == HOSTILE_NAME
    expect(injected).to_have_count(0)

    listed_alerts(page).first.click()
    expect(section(page, "Latest error").locator("pre")).to_contain_text(MARKUP)
    assert column(section(page, "What changed"), 1) == [f"Edit by {MARKUP}"]
    expect(section(page, "Timeline")).to_contain_text(f"{MARKUP} took the alert: {MARKUP}")
    expect(section(page, "Open alerts")).to_contain_text("A rule with a script for a link.")
    expect(section(page, "Open alerts")).to_contain_text(f"Taken by: {MARKUP}")
    expect(section(page, "Open alerts").locator("blockquote")).to_contain_text(f"{MARKUP}{MARKUP}")
    addresses = page.eval_on_selector_all("a:not([href^='#'])", "links => links.map(link => link.href)")
    assert [address.split("/pipelines")[0] for address in addresses] == ["https://workspace.example.com"]
    wait_until_drawn(page)
    expect(injected).to_have_count(0)


@pytest.mark.parametrize("log", [hanging, revenue, gateway, signups], ids=lambda log: log.name)
def test_an_alert_of_any_rule_shows_its_first_step(visit, report, morning, log):
    (alert,) = morning.rows("alerts", pipeline_id=log.id)
    assert alert["first_step"]
    shown = section(visit(report, f"alert={alert['alert_id']}"), "Open alerts")
    expect(shown).to_contain_text(f"First step: {alert['first_step']}")


def test_a_page_says_who_has_it_or_how_to_take_it(visit, report, morning):
    page = visit(report, "search=taken+by+on-call")
    expect(listed_alerts(page)).to_have_text(["billing"])
    listed_alerts(page).click()
    alert = section(page, "Open alerts")
    expect(alert).to_contain_text("Taken by: on-call, at 2026-03-12 12:00")
    expect(alert.locator("blockquote")).to_contain_text("The column is being put back.")
    expect(alert).not_to_contain_text("To take it")

    (stuck,) = morning.rows("alerts", pipeline_id=hanging.id)
    page = visit(report, "search=hanging")
    expect(section(page, "Open alerts")).to_contain_text("not taken")
    listed_alerts(page).click()
    expect(page.locator("code")).to_have_text(f"lakeflow-monitor ack {stuck['alert_id']} --by NAME")


def test_a_page_says_what_changed_once_and_line_by_line(visit, report):
    page = visit(report, f"pipeline={billing.id}")
    said = (
        section(page, "Open alerts").locator("p", has_text="Changed since the last good run").inner_text().split("\n")
    )
    assert "2026-03-12 07:30 UTC: deploy@example.com edited the pipeline." in said
    assert [line for line in said if re.match("2026-03-12 08:01 UTC: .*region_code", line)]

    changes = section(page, "What changed")
    expect(changes).not_to_contain_text("last good run")
    expect(changes.get_by_role("row", name="region_code")).to_contain_text(re.compile("08:01.*prod.billing.facts"))
    assert cells(changes)[-1] == ["2026-03-12 07:30", "Edit by deploy@example.com"]


def test_the_timeline_tells_the_morning_from_its_end(visit, report):
    timeline = section(visit(report, f"pipeline={billing.id}"), "Timeline")
    # Its column and its query change at one moment.
    assert [(when[-5:], kind) for when, kind, _ in cells(timeline)] == [
        ("12:00", "closing"),
        ("12:00", "acknowledgement"),
        ("12:00", "page"),
        ("08:07", "failure"),
        ("08:01", "change"),
        ("08:01", "change"),
        ("07:30", "edit"),
        ("07:07", "recovery"),
        ("06:50", "page"),
        ("06:07", "failure"),
    ]


def test_the_timeline_counts_the_middle_of_five_failures_in_a_row(visit, report):
    rows = cells(section(visit(report, f"pipeline={forgotten.id}"), "Timeline"))
    assert [(when[-5:], kind) for when, kind, _ in rows] == [
        ("12:07", "recovery"),
        ("11:07", "failure"),
        ("07:07", "failure"),
    ]
    assert rows[1][2].endswith("3 more failures came between this and the one before.")


def test_a_mended_error_is_marked_as_past(visit, report):
    error = section(visit(report, f"pipeline={retried.id}"), "Latest error")
    expect(error).to_contain_text("past It was logged 27 h ago. The pipeline has succeeded since.")
    expect(error.locator("pre.past")).to_have_text("Connection to erp-db refused.")
    expect(error).not_to_contain_text(re.compile("root cause|first step", re.IGNORECASE))


def test_an_error_of_a_run_that_is_under_way_is_not_past(visit, report):
    error = section(visit(report, f"pipeline={hanging.id}"), "Latest error")
    expect(error.locator("pre.error")).to_have_text("A worker was lost.")


def test_healthy_is_not_taken_for_watched(visit, report):
    page = visit(report, "health=healthy")
    expect(page.locator(".caution")).to_contain_text(
        "Not fully watched: 3 of 3 pipelines, including 3 shown as healthy."
    )
    page.get_by_role("link", name="See the gaps").click()
    assert column(section(page, "No promise: 3 pipelines")) == ["forgotten", "retried", "sound"]

    page.get_by_role("link", name="Pipelines").click()
    expect(page.get_by_role("row", name="forgotten")).to_contain_text("Not fully watched: no promise, short history")
    page.get_by_role("link", name="forgotten").click()
    expect(page.locator("h1")).to_have_text("forgotten healthy")
    expect(page.locator(".caution")).to_contain_text("Not fully watched: no promise, short history.")
    expect(section(page, "Coverage").get_by_role("row", name="no promise")).to_contain_text("Setting: schedule")

    # It has an owner, a schedule and six weeks of history.
    page = visit(report, f"pipeline={signups.id}")
    expect(section(page, "Coverage")).to_contain_text("No gap is known.")
    expect(page.locator(".caution")).to_have_count(0)


@pytest.mark.parametrize("place", ["view=gateways", f"pipeline={warehouse.id}"])
def test_stalled_tables_come_before_snapshots_and_both_are_counted(visit, report, place):
    tables = section(visit(report, place), "warehouse" if place == "view=gateways" else "Tables")
    expect(tables).to_contain_text("63 tables: 3 stalled, 60 active. 60 in snapshot.")
    assert column(tables)[:3] == STALLED


def test_quality_has_the_last_two_days_of_the_fleet_and_not_of_each_pipeline(visit, report):
    rules = section(visit(report, "view=quality"), "Failing expectations")
    expect(rules).to_contain_text("reported from 2026-03-10 12:00 to 2026-03-12 12:00")
    expect(rules).to_contain_text("The highest rate comes first.")
    rates = {row[0]: row[-1] for row in cells(rules)}
    assert (rates["signups"], rates["retried"], forgotten.name in rates) == ("1.00%", "<0.01%", False)


def test_the_review_states_its_period_rounds_down_and_says_why(visit, report):
    page = visit(report, "view=review")
    expect(section(page, "Service levels by owner")).to_contain_text("From 2026-02-11 to 2026-03-12")
    levels = section(page, "Service levels by pipeline")
    levels.get_by_role("button", name="more").click()
    rows = {row[0]: row for row in cells(levels)}
    # 90 seconds of 29.5 days leave 99.996%.
    assert (rows["retried"][6], rows["retried"][-1]) == ("99.99%", "Unavailable for 90 s")
    # Its run of 2 March was missed from 02:53 until 02:07 the next day.
    assert rows["signups"][-1] == "Missed 1 of 30 runs\nUnavailable for 23 h"


def test_the_charting_librarys_licence_is_in_the_page(visit, report):
    footer = visit(report).locator("footer")
    expect(footer).to_contain_text("University of Washington Interactive Data Lab")
    expect(footer).to_contain_text("Redistribution and use in source and binary forms")
