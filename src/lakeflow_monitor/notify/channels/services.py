"""The services that Apprise reaches, each with what it takes for a log's text to arrive as written."""

from functools import partial
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from apprise import NotifyFormat, NotifyType, OverflowMode
from apprise.attachment.file import AttachFile

from lakeflow_monitor.notify.alerts import COLUMNS, Event, Notice
from lakeflow_monitor.notify.channels import Channel, Message
from lakeflow_monitor.notify.channels.apprise_log import FAILURES
from lakeflow_monitor.notify.wording import cut, fit, one_line, without_mentions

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

    def service_name(self, plugin: Any) -> str:
        return str(plugin.service_name)

    def send(self, message: Message, timeout: float) -> None:
        self.plugin.socket_connect_timeout = self.plugin.socket_read_timeout = timeout
        self.post(message)

    def post(self, message: Message) -> None:
        title, body = cut(message.title, 150, without_mentions), message.body(self.plugin.body_maxlen, without_mentions)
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


class Slack(Service):
    """A block of plain_text has no markup. Apprise's own layout would leave the link as dead text, with no preview."""

    def post(self, message: Message) -> None:
        entities = partial(escape, quote=False)
        title = cut(message.title, 150, entities)
        if self.plugin.workflow_path:
            return self.notify(title, message.body(3000, entities), colour(message))
        self.use_template("slack.json")
        self.plugin.use_blocks = True
        self.plugin.tokens["footer"] = f"<{entities(message.link)}|See the details>" if message.link else SENDER
        self.notify(title, fit(message.lines, 3000, entities), colour(message))


class Teams(Service):
    """A TextRun has no markup. Apprise's own card reads Markdown, and makes a mention of each <at> in the text."""

    def service_name(self, plugin: Any) -> str:
        return "Teams"

    def post(self, message: Message) -> None:
        self.use_template("teams.json")
        self.plugin.tokens["footer"] = f"[See the details]({message.link})" if message.link else SENDER
        # A character takes up to 12 bytes of JSON, and a message may have 28 KB.
        self.notify(cut(message.title, 150), fit(message.lines, 2000), colour(message))


class Email(Service):
    def post(self, message: Message) -> None:
        # Apprise puts the subject on one line, which SMTP limits to 998 bytes. Encoded, it is as long as in a URL.
        subject = unquote(cut(message.title, 300, partial(quote, safe=" ")))
        self.notify(subject, message.body(30_000), colour(message), NotifyFormat.TEXT)


class Webhook(Email):
    """Beside the text, a program gets each alert's columns."""

    def post(self, message: Message) -> None:
        columns = (*COLUMNS, "opened_at", "closed_at", "closed_because")
        self.plugin.payload_extras["alerts"] = [
            {"event": event, **{column: alert.text(column) for column in columns}} for event, alert in message.notices
        ]
        super().post(message)


class PagerDuty(Service):
    def __init__(self, identity: str, plugin: Any) -> None:
        super().__init__(identity, plugin)
        self._own_details = dict(plugin.details)

    def service_name(self, plugin: Any) -> str:
        return "PagerDuty"

    def groups(self, notices: list[Notice]) -> list[list[Notice]]:
        """Each alert is resolved by its own key, so none share an event. One that another explains wakes nobody."""
        wanted = [notice for notice in notices if notice.event == Event.CLOSED or not notice.alert.is_explained]
        return [[notice] for group in super().groups(wanted) for notice in group]

    def post(self, message: Message) -> None:
        ((event, alert),) = message.notices
        details = {column: cut(text, 10_000) for column in COLUMNS if (text := alert.text(column))}
        self.plugin.dedup, self.plugin.click = alert.key, message.link
        self.plugin.details = {**details, **self._own_details}
        summary = cut(one_line(f"{message.title}. {alert.reason or ''}"), 1024)
        for action in {Event.CLOSED: ["resolve"], Event.MISSED: ["trigger", "resolve"]}.get(event, ["trigger"]):
            self.plugin.action = action
            self.notify("", summary, colour(message))
