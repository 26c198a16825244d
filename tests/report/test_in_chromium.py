"""The report, as someone on call uses it."""

import re

import pytest
from playwright.sync_api import expect

from tests.report.morning import HOSTILE_NAME, MARKUP, billing, gateway, hostile, revenue, signups
from tools.browser import wait_until_drawn

pytestmark = pytest.mark.xdist_group("report")
VIEWS = [f"view={name}" for name in ("alerts", "pipelines", "gateways", "quality", "review")]


def section(page, name):
    return page.get_by_role("region", name=name, exact=True)


def listed_alerts(page):
    """The names of the alerts that are in sight."""
    return section(page, "Open alerts").get_by_role("link")


def cells(place):
    place.locator("tbody").first.wait_for()
    return [row.locator("td").all_inner_texts() for row in place.locator("tbody tr").all()]


def figures(place):
    place.get_by_text("Figures as a table").first.press("Enter")
    return cells(place.locator("figure").first)


def tooltip(page, mark):
    mark.hover()
    shown = page.locator("#vg-tooltip-element.visible")
    shown.wait_for()
    return dict(zip(*(shown.locator(cell).all_text_contents() for cell in (".key", ".value")), strict=True))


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
    expect(section(page, "What changed")).to_contain_text("Since the last good run: the pipeline was edited")
    assert cells(section(page, "What changed")) == [["2026-03-12 07:30", "edit", "deploy@example.com"]]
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
    expect(page.locator("h1")).to_have_text("4 pages, 2 tickets, 1 of 12 pipelines healthy")
    assert sorted(listed_alerts(page).all_inner_texts()) == sorted(
        ["Outage", "billing", "crm", "signups", HOSTILE_NAME, HOSTILE_NAME]
    )
    assert [row[0] for row in cells(section(page, "Incidents"))] == [HOSTILE_NAME, "billing", "billing"]
    expect(page.get_by_text("6 incidents of an outage")).to_be_visible()
    page.get_by_text("It explains 6 alerts").click()
    expect(listed_alerts(page).filter(has_text="erp_")).to_have_count(6)

    page.get_by_label("Owner").select_option("supply")
    expect(listed_alerts(page)).to_have_text(["Outage", "erp_3", "erp_2", "erp_1", "erp_0", "crm"])
    listed_alerts(page).first.click()
    expect(section(page, "The alert")).to_contain_text("Affected: erp_0, erp_1, erp_2, erp_3, erp_4, erp_5")
    expect(section(page, "It explains 6 alerts").get_by_role("link")).to_have_count(6)


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ("tier=1", ["billing", "crm"]),
        ("health=overdue", ["revenue"]),
        ("owner=growth&health=failing", ["erp_4", "erp_5"]),
        ("search=crm.invoices4", ["crm"]),
        ("search=landing+volume+PERMISSION", ["billing"]),
        ("owner=nobody", []),
    ],
)
def test_filters_come_from_the_address_and_can_be_cleared(visit, report, filters, names):
    page = visit(report, f"view=pipelines&{filters}")
    shown = section(page, "Health").get_by_role("link")
    expect(shown).to_have_text(names)
    page.get_by_role("button", name="Clear").click()
    expect(shown).to_have_count(12)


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
    assert [row[1] for row in cells(runs)] == ["validation", "failed", "completed", "failed", "completed"]
    page.go_back()
    expect(listed_alerts(page)).to_be_focused()


def test_a_runs_tooltip_has_its_phases(visit, report):
    page = visit(report, f"pipeline={revenue.id}")
    assert tooltip(page, section(page, "Runs by phase").locator(".mark-rect.role-mark path").first) == {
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
    assert rules == [["billing", "prod.billing.facts", "has_id", "20", "1.00%"]]

    page = visit(report, "view=gateways")
    crm = section(page, "crm")
    expect(crm.locator("tbody tr").first).to_contain_text(re.compile("prod.crm.orders.*stalled"))
    crm.get_by_role("button", name="Show 25 more").click()
    assert sorted(row[0].split()[0] for row in cells(crm)) == sorted(gateway.truth.tables)
    expect(crm.locator("tbody tr").nth(5)).to_be_focused()


def test_the_review_has_service_levels_and_costs_by_owner(visit, report):
    page = visit(report, "view=review")
    levels = {row[0]: row[1:] for row in cells(section(page, "Service levels by owner"))}
    assert levels["marketing"][:3] == ["30", "29", "96.67%"]
    # In billing's 7 hours, it was down from 06:07 to 07:07 and from 08:07 on.
    assert levels["finance"][3:] == [f"{1 - (60 + 233) / 420:.2%}", "2", "60 min"]
    costs = section(page, "Cost by owner")
    assert cells(costs) == [["finance", "40", "20.00 USD"], ["growth", "10", "5.00 USD"], ["(none)", "2", "1.00 USD"]]
    by_pipeline = section(page, "Cost by pipeline")
    assert [row[0] for row in cells(by_pipeline)] == ["billing", "revenue", "erp_5", "unlogged"]

    page.get_by_label("Tier").select_option("2")
    assert cells(costs) == [["growth", "10", "5.00 USD"]]
    assert [row[0] for row in cells(by_pipeline)] == ["revenue", "erp_5"]


def test_log_text_stays_text_and_links_are_only_http(visit, report):
    page = visit(report, "search=onerror")
    injected = page.locator("img, i")
    timeline = section(page, "Runs in the last two days")
    expect(timeline.locator("svg").get_by_text(HOSTILE_NAME, exact=True)).to_be_visible()
    assert tooltip(page, timeline.locator(".mark-rect.role-mark path").first)["Pipeline"] == HOSTILE_NAME
    expect(injected).to_have_count(0)

    listed_alerts(page).first.click()
    expect(section(page, "Latest error").locator("pre")).to_contain_text(MARKUP)
    assert cells(section(page, "What changed"))[0][2] == MARKUP
    expect(section(page, "Open alerts")).to_contain_text("A rule with a script for a link.")
    addresses = page.eval_on_selector_all("a:not([href^='#'])", "links => links.map(link => link.href)")
    assert [address.split("/pipelines")[0] for address in addresses] == ["https://workspace.example.com"]
    wait_until_drawn(page)
    expect(injected).to_have_count(0)


@pytest.mark.parametrize("place", VIEWS + [f"pipeline={log.id}" for log in (billing, gateway, hostile, signups)])
def test_nothing_is_wider_than_a_phone(visit, report, place):
    page = visit(report, place, width=360)
    for summary in page.locator("summary").all():
        summary.click()
    wait_until_drawn(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.eval_on_selector_all(".scroll", "all => all.filter(n => n.scrollWidth > n.clientWidth).length") == 0


def test_an_old_link_says_that_its_alert_is_gone(visit, report):
    expect(visit(report, "alert=closed").locator("main")).to_contain_text("This report has no open alert with that id.")


def test_the_charting_librarys_licence_is_in_the_page(visit, report):
    footer = visit(report).locator("footer")
    expect(footer).to_contain_text("University of Washington Interactive Data Lab")
    expect(footer).to_contain_text("Redistribution and use in source and binary forms")
