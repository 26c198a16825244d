"""What the charts show, and that the page can be read: by a screen reader, in both themes, and at any width."""

import re

import pytest
from playwright.sync_api import expect

from tests.report.morning import billing, gateway, hostile, revenue, signups
from tests.report.screen import VIEWS, figures, section, tooltip
from tools.browser import wait_until_drawn

pytestmark = pytest.mark.xdist_group("report")
PLACES = VIEWS + [f"pipeline={log.id}" for log in (billing, gateway, hostile, signups)]
BARS = ".mark-rect.role-mark path"


def edges(mark):
    box = mark.bounding_box()
    return box["x"], box["x"] + box["width"]


def contrast(*colors):
    """WCAG's ratio, for two colours as CSS computes them."""

    def luminance(color):
        channels = [int(part) / 255 for part in re.findall(r"\d+", color)]
        red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in channels)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    darker, lighter = sorted(map(luminance, colors))
    return (lighter + 0.05) / (darker + 0.05)


def test_an_overdue_pipelines_runs_show_the_gap_to_now_and_the_missed_time(visit, report):
    """It last succeeded at 07:27, and is expected every two hours. The run due at 11:27 is still within its grace."""
    page = visit(report, f"pipeline={revenue.id}")
    runs = section(page, "Runs by phase")
    expect(runs).to_contain_text("The shaded gap is 4.5 h, from the last success to 2026-03-12 12:00.")
    expect(runs).to_contain_text("Missed: 1 run in 30 days, due at 2026-03-12 09:27.")
    missed = runs.locator(".missed_marks path")
    assert tooltip(page, missed) == {"Started": "due 2026-03-12 09:27", "Outcome": "missed"}
    (start, end), (left, right) = edges(runs.locator(".gap_marks path")), edges(missed)
    assert ((left + right) / 2 - start) / (end - start) == pytest.approx(120 / 273, abs=0.01)
    assert end == pytest.approx(edges(runs.locator(".chart"))[1], abs=10)


def test_a_run_that_was_missed_long_ago_stands_between_its_neighbours(visit, report):
    runs = section(visit(report, f"pipeline={signups.id}"), "Runs by phase")
    expect(runs.locator(".gap_marks")).to_have_count(0)
    assert [row[:2] for row in figures(runs)[9:12]] == [
        ["2026-03-03 02:00", "completed"],
        ["due 2026-03-02 02:00", "missed"],
        ["2026-03-01 02:00", "completed"],
    ]


@pytest.mark.parametrize("width", [1280, 360])
def test_a_good_retry_ends_the_line_green_and_the_failure_still_shows(visit, report, width):
    chart = section(visit(report, "search=retried", width=width), "Runs in the last two days")
    expect(chart.locator(BARS)).to_have_count(2)
    beneath, on_top = chart.locator(BARS).all()
    assert [bar.get_attribute("fill") for bar in (beneath, on_top)] == ["var(--red)", "var(--green)"]
    assert edges(on_top)[1] > edges(beneath)[1]
    assert beneath.bounding_box()["height"] > on_top.bounding_box()["height"] + 4


def test_each_chart_has_a_name_of_its_own(visit, report):
    for place, names in {
        "": ["The runs of 16 pipelines in the last two days", "Errors and warnings by hour"],
        "view=gateways": ["Rows by hour through crm", "Rows by hour through warehouse"],
        "view=review": ["List cost by owner, in USD"],
        f"pipeline={signups.id}": [
            "The length of each run of signups by phase, and the runs that it missed",
            "Rows a day in prod.signups.facts, against the usual range",
        ],
    }.items():
        page = visit(report, place)
        assert [chart.get_attribute("aria-label") for chart in page.locator(".chart[role=img]").all()] == names
        assert "Vega" not in page.locator("main").aria_snapshot()


def test_labels_stay_legible_when_the_theme_is_switched(visit, report):
    page = visit(report, f"pipeline={signups.id}")
    grounds = set()
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        ground = page.locator("section").first.evaluate("node => getComputedStyle(node).backgroundColor")
        inks = page.eval_on_selector_all("svg text", "all => all.map(node => getComputedStyle(node).fill)")
        inks += page.eval_on_selector_all("small, .note, th", "all => all.map(node => getComputedStyle(node).color)")
        assert min(contrast(ground, ink) for ink in inks) >= 4.5
        grounds.add(ground)
    assert len(grounds) == 2


@pytest.mark.parametrize("place", PLACES)
def test_nothing_is_cut_on_a_phone_a_tablet_or_a_laptop(visit, report, place):
    page = visit(report, place)
    for summary in page.locator("summary").all():
        summary.click()
    wait_until_drawn(page)
    for width in (1280, 1101, 961, 768, 360):
        page.set_viewport_size({"width": width, "height": 800})
        # A chart takes its new width a moment later.
        expect(page.locator("html")).to_have_js_property("scrollWidth", width)
        cut = page.eval_on_selector_all(".scroll", "all => all.filter(n => n.scrollWidth > n.clientWidth).length")
        assert (width, cut) == (width, 0)
