"""A channel is one address, with the way in which its service must be spoken to."""

import hashlib
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import NamedTuple, Self

from lakeflow_monitor.notify import wording
from lakeflow_monitor.notify.alerts import Alert, Event, Notice
from lakeflow_monitor.notify.digests import groups, whole_pages
from lakeflow_monitor.notify.ledger import Entry
from lakeflow_monitor.secrets import Secrets
from lakeflow_monitor.text import Escape


class Address(NamedTuple):
    url: str
    # With each secret as it is stored. The record of what was sent knows an address by this.
    identity: str

    @classmethod
    def of(cls, text: str, secrets: Secrets, *, is_for_apprise: bool) -> Self:
        return cls(secrets.resolve_address(text, is_query_decoded_twice=is_for_apprise), secrets.resolve(text))


class SendError(Exception):
    """Its text holds no address. With `is_about_message`, the service works and may well take the next one.

    With `is_about_content`, it may also take a part of this one.
    """

    def __init__(self, text: str, *, is_about_message: bool = False, is_about_content: bool = False) -> None:
        super().__init__(text)
        self.is_about_content = is_about_content
        self.is_about_message = is_about_message

    @classmethod
    def no_answer(cls) -> Self:
        return cls("No answer came, or none that accepts the message. Check the address, the network and --timeout.")

    @classmethod
    def from_status(cls, status: int) -> Self:
        if status == 429:
            return cls("The service answered 429: it is throttling.")
        if status >= 500:
            return cls(f"The service answered {status}: it has a fault of its own.")
        advice = f"The service answered {status}. Check that the address is still valid."
        return cls(advice, is_about_message=True, is_about_content=status in (400, 413, 422))


@dataclass
class Message:
    title: str
    lines: list[str]
    link: str | None
    notices: list[Notice]
    # What to record once it is sent.
    entries: list[Entry]

    def body(self, limit: int, escape: Escape = str) -> str:
        return wording.fit([*self.lines, self.link] if self.link else self.lines, limit, escape)


class Channel(ABC):
    # A pager repeats a page by its own rules, and could take a reminder for a second incident.
    repeats_itself = False
    takes_acknowledgements = False
    # The longest body that is sent, once it is escaped.
    body_limit = 30_000

    def __init__(self, identity: str, service: str) -> None:
        self.service = service
        self.places: list[str] = []
        # A slow hash, since a mail password may be short enough to guess.
        self.digest = hashlib.scrypt(identity.encode(), salt=b"lakeflow-monitor", n=2**14, r=8, p=1, dklen=16).hex()

    @property
    def name(self) -> str:
        """What output and the ledger show in place of the address."""
        return f"{' and '.join(self.places)} ({self.service})"

    @abstractmethod
    def send(self, message: Message, timeout: float) -> None:
        """Raises SendError unless the service has accepted the message."""

    def escape(self, text: str) -> str:
        return text

    @property
    def has_room_for_pages(self) -> bool:
        """Otherwise, as in an SMS, a digest of pages only names them."""
        return self.body_limit >= wording.PAGE_ROOM

    def messages(self, notices: list[Notice]) -> list[Message]:
        news = [notice for notice in notices if notice.event not in (Event.STILL_OPEN, Event.HELD_OPEN)]
        return [self.message(group) for group in self.groups(news)]

    def groups(self, notices: list[Notice]) -> list[list[Notice]]:
        if not self.has_room_for_pages:
            return groups(notices)
        return [part for group in groups(notices) for part in whole_pages(group, self.body_limit, self.escape)]

    def message(self, notices: list[Notice]) -> Message:
        entries = [Entry(event, alert, self.digest, self.name) for event, alert in notices]
        lines = wording.lines(notices, has_room_for_pages=self.has_room_for_pages)
        return Message(wording.title(notices), lines, wording.link(notices), notices, entries)

    def test_message(self) -> Message:
        """As an alert that has already closed, so that it leaves nothing open in a pager."""
        reason = f"This is a test of {self.name}. Nothing is wrong."
        alert = Alert("test", datetime.now(UTC), "test", "ticket", state="closed", reason=reason)
        return replace(self.message([Notice(Event.MISSED, alert)]), title="Test from lakeflow-monitor", lines=[reason])
