"""Reads what a page shows."""

VIEWS = [f"view={name}" for name in ("alerts", "pipelines", "gateways", "quality", "coverage", "review")]


def section(page, name):
    return page.get_by_role("region", name=name, exact=True)


def listed_alerts(page):
    """The names of the alerts that are in sight."""
    return section(page, "Open alerts").get_by_role("list").get_by_role("link")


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


def column(place, index=0):
    """The first line of each of a column's cells."""
    return [row[index].split("\n")[0] for row in cells(place)]
