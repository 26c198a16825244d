"""The services that Apprise reaches, each with what it takes for a log's text to arrive as written."""

import html
import json
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from apprise import NotifyFormat, NotifyType, OverflowMode
from apprise.attachment.file import AttachFile
from apprise.plugins.pagerduty import PAGERDUTY_API_LOOKUP

from lakeflow_monitor.notify.alerts import COLUMNS, Alert, Event, Notice
from lakeflow_monitor.notify.channels import Channel, Message
from lakeflow_monitor.notify.channels.apprise_log import FAILURES
from lakeflow_monitor.notify.channels.http import request
from lakeflow_monitor.notify.wording import fit, holder, take_command, without_mentions
from lakeflow_monitor.text import cut, shown

SENDER = "Lakeflow monitor"


def colour(message: Message) -> NotifyType:
    event, alert = message.notices[0]
    if alert.state == "closed":
        return NotifyType.SUCCESS if event == Event.CLOSED else NotifyType.INFO
    return NotifyType.FAILURE if alert.severity == "page" else NotifyType.WARNING


class Service(Channel):
    """Any Apprise address. Apprise escapes the body for the service's Markdown or HTML, but leaves mentions alone."""

    def __init__(self, identity: str, plugin: Any) -> None:
        super().__init__(identity, self.service_name(plugin))
        self.plugin = plugin
        self.body_limit = self.longest_body()

    def longest_body(self) -> int:
        """Apprise adds the title and its own escapes, and then cuts off the end."""
        return int(self.plugin.body_maxlen * 0.8)

    def escape(self, text: str) -> str:
        return without_mentions(text)

    def service_name(self, plugin: Any) -> str:
        return str(plugin.service_name)

    def send(self, message: Message, timeout: float) -> None:
        self.plugin.socket_connect_timeout = self.plugin.socket_read_timeout = timeout
        self.post(message)

    def post(self, message: Message) -> None:
        title, body = cut(message.title, 150, self.escape), message.body(self.body_limit, self.escape)
        self.notify(title, body, colour(message), NotifyFormat.TEXT, OverflowMode.TRUNCATE)

    def notify(
        self,
        title: str,
        body: str,
        kind: NotifyType,
        body_format: NotifyFormat | None = None,
        overflow: OverflowMode = OverflowMode.UPSTREAM,
    ) -> None:
        """Without a format, Apprise passes the text on as it is.

        Apprise.notify() is avoided: it counts an `optional` address's failure as a success, and sends on threads
        that keep the process alive for as long as a service hangs.
        """
        if not self.plugin.notify(title=title, body=body, notify_type=kind, body_format=body_format, overflow=overflow):
            raise FAILURES.latest()

    def use_template(self, name: str) -> None:
        if not self.plugin.template:
            self.plugin.template.add(AttachFile(str(Path(__file__).with_name(name))))  # type: ignore[no-untyped-call]


class Pager(Service):
    repeats_itself = True


class Slack(Service):
    """A block of plain_text has no markup. Apprise's own layout would leave the link as dead text, with no preview."""

    def longest_body(self) -> int:
        return 3000

    def escape(self, text: str) -> str:
        return html.escape(text, quote=False)

    def post(self, message: Message) -> None:
        title = cut(message.title, 150, self.escape)
        if self.plugin.workflow_path:
            return self.notify(title, message.body(self.body_limit, self.escape), colour(message))
        self.use_template("slack.json")
        self.plugin.use_blocks = True
        self.plugin.tokens["footer"] = f"<{self.escape(message.link)}|See the details>" if message.link else SENDER
        self.notify(title, fit(message.lines, self.body_limit, self.escape), colour(message))


class Teams(Service):
    """A TextRun has no markup. Apprise's own card reads Markdown, and makes a mention of each <at> in the text."""

    def service_name(self, plugin: Any) -> str:
        return "Teams"

    def longest_body(self) -> int:
        """A message may have 28 KB of JSON, with its title, its link and the ends of its lines."""
        return 20_000

    def escape(self, text: str) -> str:
        return json.dumps(text)[1:-1]

    def post(self, message: Message) -> None:
        self.use_template("teams.json")
        self.plugin.tokens["footer"] = f"[See the details]({message.link})" if message.link else SENDER
        # Only the length of the JSON is wanted here: Apprise writes it.
        body = json.loads(f'"{fit(message.lines, self.body_limit, self.escape)}"', strict=False)
        self.notify(cut(message.title, 150), body, colour(message))


class Email(Service):
    def longest_body(self) -> int:
        return 30_000

    def escape(self, text: str) -> str:
        return text

    def post(self, message: Message) -> None:
        # Apprise puts the subject on one line, which SMTP limits to 998 bytes. Encoded, it is as long as in a URL.
        subject = unquote(cut(message.title, 300, partial(quote, safe=" ")))
        self.notify(subject, message.body(self.body_limit), colour(message), NotifyFormat.TEXT)


class Webhook(Email):
    """Beside the text, a program gets each alert's columns."""

    def post(self, message: Message) -> None:
        columns = (*COLUMNS, "opened_at", "closed_at", "closed_because", "acknowledged_by", "acknowledged_at")
        self.plugin.payload_extras["alerts"] = [
            {"event": event, **{column: alert.text(column) for column in columns}} for event, alert in message.notices
        ]
        super().post(message)


class PagerDuty(Pager):
    takes_acknowledgements = True

    def __init__(self, identity: str, plugin: Any) -> None:
        super().__init__(identity, plugin)
        self._own_details = dict(plugin.details)

    def service_name(self, plugin: Any) -> str:
        return "PagerDuty"

    def groups(self, notices: list[Notice]) -> list[list[Notice]]:
        """Each alert is resolved by its own key, so none share an event. One that another explains wakes nobody."""
        follow_ups = (Event.CLOSED, Event.ACKNOWLEDGED)
        wanted = [notice for notice in notices if notice.event in follow_ups or not notice.alert.is_explained]
        return [[notice] for group in super().groups(wanted) for notice in group]

    def post(self, message: Message) -> None:
        ((event, alert),) = message.notices
        if event == Event.ACKNOWLEDGED:
            return self.acknowledge(alert)
        facts = {column: alert.text(column) for column in COLUMNS}
        facts |= {"take_it": take_command(alert), "taken_by": holder(alert)}
        details = {name: cut(text, 10_000) for name, text in facts.items() if text}
        self.plugin.dedup, self.plugin.click = alert.key, message.link
        self.plugin.details = {**details, **self._own_details}
        summary = shown(f"{message.title}. {alert.reason or ''}", 1024)
        for action in {Event.CLOSED: ["resolve"], Event.MISSED: ["trigger", "resolve"]}.get(event, ["trigger"]):
            self.plugin.action = action
            self.notify("", summary, colour(message))
        if alert.acknowledged_by:
            self.acknowledge(alert)

    def acknowledge(self, alert: Alert) -> None:
        """Apprise has no such action. PagerDuty drops it if the incident is resolved."""
        plugin = self.plugin
        event = {"routing_key": plugin.integration_key, "event_action": "acknowledge", "dedup_key": alert.key}
        address = PAGERDUTY_API_LOOKUP[plugin.region_name]
        plugin.throttle()
        request("POST", address, plugin.socket_read_timeout, event, verify=plugin.verify_certificate)
