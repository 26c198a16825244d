"""Searches, filters and sorting, and what Back and a shared address keep of them."""

import re

import pytest
from playwright.sync_api import expect

from tests.report.morning import STALLED, billing, warehouse
from tests.report.screen import VIEWS, column, listed_alerts, section

pytestmark = pytest.mark.xdist_group("report")


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ("tier=1", ["billing", "crm"]),
        ("health=overdue", ["revenue"]),
        ("owner=growth&health=failing", ["erp_4", "erp_5"]),
        ("owner=platform&health=not+healthy", ["hanging", "warehouse"]),
        ("search=crm.invoices4", ["crm"]),
        ("search=stalled", ["crm", "warehouse"]),
        ("search=landing+volume+PERMISSION", ["billing", "forgotten"]),
        ("search=has_mail", ["retried"]),
        (f"search={billing.id[:8]}", ["billing"]),
        ("owner=nobody", []),
    ],
)
def test_filters_come_from_the_address_and_can_be_cleared(visit, report, filters, names):
    page = visit(report, f"view=pipelines&{filters}")
    shown = section(page, "Health").get_by_role("link")
    expect(shown).to_have_text(names)
    page.get_by_role("button", name="Clear").click()
    expect(shown).to_have_count(16)


def test_a_pipeline_says_where_the_search_found_it(visit, report):
    page = visit(report, "view=pipelines&search=crm.invoices4")
    expect(section(page, "Health")).to_contain_text("Table: prod.crm.invoices4")
    page.get_by_label("Search").fill("forgotten permission")
    expect(section(page, "Health")).to_contain_text("Past error: [PERMISSION_DENIED]")


def test_a_search_for_a_table_or_an_id_finds_only_its_alert(visit, report, morning):
    page = visit(report, f"search={STALLED[0]}")
    alerts = section(page, "Open alerts")
    expect(alerts.get_by_role("listitem")).to_contain_text([STALLED[0]])
    expect(page.locator("h1")).to_contain_text("1 page, 0 tickets")
    expect(alerts).to_contain_text("The pipelines that match have 2 other open alerts.")

    (other,) = morning.rows("alerts", table_name=STALLED[1])
    page.get_by_label("Search").fill(other["alert_id"])
    expect(alerts.get_by_role("listitem")).to_contain_text([STALLED[1]])
    page.get_by_label("Search").fill("crm.invoices4")
    expect(alerts).to_contain_text("Nothing matches the filters.")


def test_a_search_keeps_the_rows_of_the_view_that_match(visit, report):
    page = visit(report, "view=gateways&search=stalled")
    assert column(section(page, "crm")) == ["prod.crm.orders"]
    assert column(section(page, "warehouse")) == STALLED

    assert column(section(visit(report, "view=quality&search=has_mail"), "Failing expectations")) == ["retried"]
    page = visit(report, "view=coverage&search=lag+limit")
    expect(page.locator("h2")).to_have_text(["No lag limit: 2 pipelines"])
    page = visit(report, "view=review&search=revenue")
    assert [column(section(page, f"Cost by {each}")) for each in ("owner", "pipeline")] == [["growth"], ["revenue"]]


def test_a_search_that_finds_nothing_never_says_that_all_is_well(visit, report):
    page = visit(report, "search=no_such_thing")
    for view in VIEWS:
        page.locator(f"nav a[href^='#{view}']").click()
        expect(page.locator(f"nav a[href^='#{view}']")).to_have_attribute("aria-current", "page")
        expect(page.locator("main")).to_contain_text("Nothing matches the filters.")
        expect(page.locator("main").get_by_text(re.compile(r"^(No|None) "))).to_have_count(0)
        expect(page.locator("main tr, main li")).to_have_count(0)


def test_back_undoes_a_search_a_filter_and_clear_one_at_a_time(visit, report):
    page = visit(report, "view=pipelines")
    search, heading = page.get_by_label("Search"), page.locator("h1")
    search.press_sequentially("erp_")
    page.get_by_label("Owner").select_option("growth")
    page.get_by_role("button", name="Clear").click()
    expect(heading).to_have_text("16 pipelines")
    for text, owner, found in [("erp_", "growth", "2 of "), ("erp_", "", "6 of "), ("", "", "")]:
        page.go_back()
        expect(heading).to_have_text(f"{found}16 pipelines")
        expect(search).to_have_value(text)
        expect(page.get_by_label("Owner")).to_have_value(owner)
    page.go_forward()
    expect(search).to_have_value("erp_")


def test_back_unfolds_what_was_unfolded(visit, report):
    page = visit(report)
    page.get_by_text("6 incidents of an outage").click()
    followed = section(page, "Incidents").get_by_role("link", name="erp_2")
    followed.click()
    expect(page.locator("h1")).to_have_text("erp_2 failing")
    page.go_back()
    expect(followed).to_be_focused()


@pytest.mark.parametrize("width", [1280, 360])
def test_headings_sort_and_the_address_keeps_the_order(visit, report, width):
    page = visit(report, "view=review", width=width)
    costs = section(page, "Cost by pipeline")
    costs.get_by_role("button", name="Pipeline").click()
    assert column(costs) == ["billing", "erp_5", "revenue", "unlogged"]
    for _ in range(2):
        costs.get_by_role("button", name="List cost").click()
    expect(costs).to_contain_text("Sorted by list cost, ascending.")

    shared = visit(report, page.url.split("#")[1])
    assert column(section(shared, "Cost by pipeline")) == ["unlogged", "erp_5", "revenue", "billing"]
    shared.get_by_role("link", name="Quality").click()
    rules = section(shared, "Failing expectations")
    rules.get_by_role("button", name="Checked rows").click()
    assert column(rules)[0] == "retried"


def test_a_shared_alert_opens_first_and_marked_in_its_pipeline(visit, report, morning):
    for table in STALLED[:2]:
        page = visit(report, f"search={table}")
        listed_alerts(page).click()
        (alert,) = morning.rows("alerts", table_name=table)
        for place in (page.url.split("#")[1], f"alert={alert['alert_id']}"):
            shared = visit(report, place)
            expect(shared.locator("h1")).to_have_text("warehouse degraded")
            expect(shared.locator("li[aria-current]")).to_contain_text([table])
            expect(section(shared, "Open alerts").get_by_role("listitem").first).to_contain_text(table)

    # Each alert's id is a link to it.
    (last,) = morning.rows("alerts", table_name=STALLED[2])
    page = visit(report, f"pipeline={warehouse.id}")
    expect(page.locator("li[aria-current]")).to_have_count(0)
    page.get_by_role("link", name=last["alert_id"]).click()
    expect(page.locator("li[aria-current]")).to_contain_text([STALLED[2]])


def test_an_old_link_says_what_became_of_its_alert(visit, report, morning):
    (denial,) = morning.rows("alert_history", pipeline_id=billing.id, closed_because="recovered")
    page = visit(report, f"alert={denial['alert_id']}")
    expect(page.locator("h1")).to_have_text("billing failing")
    expect(page.locator("main")).to_contain_text("The alert of this link, update_failed, closed at 2026-03-12 12:00.")
    expect(visit(report, "alert=closed").locator("main")).to_contain_text("This report has no open alert with that id.")
