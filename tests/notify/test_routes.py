"""The routes file: what it matches, and how its mistakes are told."""

import re
from datetime import UTC, datetime

import pytest
import yaml

from lakeflow_monitor.notify.alerts import COLUMNS, Alert
from lakeflow_monitor.notify.routes_file import read_routes
from lakeflow_monitor.secrets import Secrets
from tests.notify.receivers import SECRET
from tools import ROOT

HOOK = f"json://127.0.0.1/{SECRET}"
MISTAKES = {
    f"to: {HOOK}\n    mach: {{owner: a}}": "line 5, route 2: a route has the key `mach` .* Did you mean `match`",
    f"{{match: {{team: a}}, to: '{HOOK}'}}": "line 4, route 2: `match` has the key `team` .* Use one of: alert_id,",
    f"{{match: {{severity: pages}}, to: '{HOOK}'}}": "route 2: .* Write page or ticket",
    f"{{match: {{owner: }}, to: '{HOOK}'}}": "route 2: `owner` has no value",
    f"{{match: {{owner: []}}, to: '{HOOK}'}}": "route 2: the list for `owner` is empty",
    f"{{match: {{owner: first, tier: 1}}, to: '{HOOK}'}}": "route 2: it is never reached, since route 1",
    "match: {owner: a}": "route 2: it has no address",
    **{
        f"{{to: '{HOOK}', remind_minutes: {value}}}": "line 4, route 2: `remind_minutes` must be a whole number above 0"
        for value in ("0", "-5", "30m", "1.5", "true")
    },
    "remind_minutes: 30": "route 2: it has no address",
    "to:": "route 2: `to` has no value",
    f"to: {HOOK}\n    to: {HOOK}": "line 5, route 2: `to` is there twice",
    f"to: {HOOK}, {HOOK}": "route 2: address 1 .* several addresses",
    f"to: https://127.0.0.1/{SECRET}": "route 2: address 1 .* jsons://host/path",
    f"to: slack://{SECRET}": "route 2: address 1 .* a part of it is missing",
    f"to: mailto://127.0.0.1?from=a@example.com&to={SECRET}": "route 2: address 1 .* recipients is malformed",
    "to: ${NOT_SET_ANYWHERE}": "route 2: .* NOT_SET_ANYWHERE is not set",
    "to: $SLACK": r"route 2: address 1 .* A secret is written \${NAME}",
    f"to: [{HOOK}, ${{B}}]": r'line 4: this is not valid YAML.* "\${NAME}" inside',
    f"{HOOK}": "route 2: a route must hold `key: value` pairs",
    f"{HOOK}: a": "route 2: a route has a key that is not known",
    f"pagerduty: {SECRET}": "route 2: address 1 .* 32 characters",
    f"alertmanager: {SECRET}:9093": "route 2: address 1 .* starts with http://",
    f"alertmanager: http://{SECRET}:port": "route 2: address 1 .* starts with http://",
    f"to: {HOOK}\nping: {SECRET}": "line 5: `ping` cannot be used",
}


@pytest.mark.parametrize(("entry", "told"), MISTAKES.items(), ids=range(len(MISTAKES)))
def test_a_mistake_names_its_entry_and_the_fix_before_anything_is_sent(notify, services, entry, told):
    first = f"  - match: {{owner: first}}\n    to: {notify.secret('webhook')}\n"
    notify.routes_file.write_text(f"routes:\n{first}  - {entry}\n")
    assert re.search(told, notify("--test", status=1).err)
    assert not services.inboxes


@pytest.mark.parametrize(
    ("content", "told"),
    [(None, "cannot be read"), (b"# soon\n", "is empty"), (b"routes: []", "at least one"), (b"\xe9: 1", "as UTF-8")],
)
def test_a_file_without_routes_is_refused(notify, content, told):
    if content:
        notify.routes_file.write_bytes(content)
    assert told in notify(status=1).err


@pytest.mark.parametrize(
    ("match", "taken", "left"),
    [
        ("owner: no", "No", "none"),
        ("workspace_id: 007", "007", "7"),
        ("tier: [1, 2]", "2", "12"),
        ("owner: null", None, "null"),
        ("owner: '*'", "a", None),
        ("pipeline_name: '[dev *] orders'", "[dev ann] orders", "d orders"),
        ("owner: data\N{NO-BREAK SPACE}team", "data team", "datateam"),
        ("threshold: 300", 300.0, 30.0),
        ("owner: Büro", "büro", "buro"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_value_matches_as_it_was_typed(tmp_path, match, taken, left, encoding):
    path, column = tmp_path / "routes.yml", match.split(":")[0]
    path.write_text(f"routes:\r\n- match: {{{match}, severity: page}}\r\n  to: []\r\n", encoding)
    routes = read_routes(path, Secrets())

    def is_taken(value, severity="page"):
        return bool(routes.first_match(Alert("id", datetime.now(UTC), "rule", severity, **{column: value})))

    assert (is_taken(taken), is_taken(left), is_taken(taken, "ticket")) == (True, False, False)


def test_a_route_can_match_on_every_column_of_alerts_but_who_has_it():
    (alerts,) = yaml.safe_load((ROOT / "models/alerts/alerts.yml").read_text())["models"]
    assert [column["name"] for column in alerts["columns"]] == [*COLUMNS, "acknowledged_by", "acknowledged_at"]


def test_the_example_file_is_sound(notify, services, monkeypatch):
    inboxes = {"FINANCE_PAGERDUTY_KEY": "pagerduty", "FINANCE_SLACK": "slack", "PLATFORM_TEAMS": "teams"}
    for name, inbox in (inboxes | {"ALERTMANAGER_URL": "ping", "HEARTBEAT_URL": "ping"}).items():
        monkeypatch.setenv(name, services.address(inbox))
    monkeypatch.setenv("SMTP_PASSWORD", SECRET)
    notify.routes_file.write_text((ROOT / "examples/routes.yml").read_text())
    shown = re.findall(r"^Would send to .*\((.*)\):", notify("--test", "--dry-run").out, re.MULTILINE)
    assert shown == ["PagerDuty", "Slack", "Alertmanager", "Teams", "E-Mail"]
