"""The HTML report, as headless Chromium shows it."""

import os
import shutil
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from tests.support.project import at
from tools import ROOT
from tools.simulator.fleet import simulate
from tools.simulator.log import Log

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed.")


class Page(HTMLParser):
    """The text and elements of a page. What stands in a closed <details> is not in `visible`."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.text, self.visible, self.folded = [], [], "", "", 0
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.folded += tag == "details"
        self.addresses += [value for name, value in attributes if name.endswith(("src", "href")) and value[0] != "#"]

    def handle_endtag(self, tag):
        self.folded -= tag == "details"

    def handle_data(self, data):
        self.text += data
        self.visible += "" if self.folded else data


def write_report(project):
    command = [sys.executable, "-m", "tools.report", "--output", project.data / "report.html", *project.arguments()]
    return subprocess.run(command, cwd=ROOT, env=os.environ | project.environment, capture_output=True, text=True)


def open_report(project):
    project.dbt("build", "--exclude-resource-type", "test")
    written = write_report(project)
    assert written.returncode == 0, written.stderr
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    flags = ["--headless", "--disable-gpu", "--no-first-run", f"--user-data-dir={project.data}/browser", *quiet]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    command = [CHROMIUM, *flags, "--dump-dom", (project.data / "report.html").as_uri()]
    return Page(subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout)


def test_a_full_fleet_shows_its_trouble_first_and_keeps_messages_as_text(duck):
    fleet = simulate(seed=8, pipelines=200, gateways=5, tables=250, hours=6)
    markup = "<img src=x onerror=alert(1)></td></svg><script>document.body.remove()</script> {{ 7 * 7 }}"
    hostile = Log("$x^2$ <i>&amp;")
    hostile.start(at("11:00")).state(at("11:01"), "FAILED", [("Oops", markup)])
    duck.use({"files": duck.put_file("fleet.jsonl", fleet.events + hostile.events)})
    page = open_report(duck)

    headings = ["Open alerts", "Incidents", "Runs in the last", "Errors by hour", "Gateways", "Failing expectations"]
    assert sorted(headings, key=page.visible.index) == headings
    assert "Logs last read: 2026-03-12 12:00" in page.visible
    assert markup in page.visible
    assert page.visible.count(hostile.name) == 4, "in the alerts, the incidents, the timeline and the health table"
    assert not {"script", "img", "i", "link"} & set(page.tags)
    assert page.addresses == []
    tables = [table for log in fleet.logs[:5] for table in log.truth.tables]
    assert [table for table in tables if table not in page.text] == []
    assert "prod.gateway_0.orders" in page.visible
    assert sum(table in page.visible for table in tables) < 50 < len(tables) == 1250


def test_empty_marts_say_so(duck):
    page = open_report(duck.use({"files": duck.put_file("empty.jsonl", [])}))
    for words in ("Newest event: none", "No alert is open", "No update has run", "No gateway has logged a table"):
        assert words in page.visible


def test_without_a_build_it_says_what_to_do(duck):
    written = write_report(duck)
    assert written.returncode == 1
    assert "Run dbt build on this target first" in written.stderr
