"""Reads and checks the routes file. Any text in it may be an address, so an error gives a line and quotes no value."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

import yaml
from yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from lakeflow_monitor import CommandError
from lakeflow_monitor.notify.alerts import COLUMNS
from lakeflow_monitor.notify.channels import Address, Channel
from lakeflow_monitor.notify.channels.addresses import KINDS
from lakeflow_monitor.notify.channels.http import web_address
from lakeflow_monitor.notify.routes import Route, Routes
from lakeflow_monitor.secrets import REFERENCE, Secrets

EXAMPLE = "routes:\n  - match: {owner: finance}\n    to: ${FINANCE_SLACK}"


def read_routes(path: Path, secrets: Secrets, reader: "type[Reader] | None" = None) -> Routes:
    try:
        # Nodes keep their lines, their repeated keys, and values such as `no` and `007` as they were typed.
        document = yaml.compose(path.read_bytes(), yaml.SafeLoader)
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}. Give the routes file with --routes.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise CommandError(
            f"{path}, line {line}: this is not valid YAML. Indent with spaces, close each bracket, and put quotes "
            'around a value that starts with * or [, and around a "${NAME}" inside [ ] or { }.'
        ) from None
    except yaml.YAMLError:
        raise CommandError(f"{path} is not text in UTF-8. Save it again as UTF-8.") from None
    if document is None:
        raise CommandError(f"{path} is empty. Write at least one route:\n{EXAMPLE}")
    return (reader or Reader)(path, secrets).file(document)


def is_null(node: Node) -> bool:
    return bool(node.tag.endswith(":null"))


class Reader:
    def __init__(self, path: Path, secrets: Secrets) -> None:
        self.path = path
        self.secrets = secrets
        self.route_number = 0
        self.channels: dict[str, Channel] = {}

    def mistake(self, node: Node, text: str) -> CommandError:
        route = f", route {self.route_number}" if self.route_number else ""
        return CommandError(f"{self.path}, line {node.start_mark.line + 1}{route}: {text}")

    def file(self, document: Node) -> Routes:
        fields = self.mapping(document, "the file", ("routes", "ping"))
        ping = self.ping(fields["ping"]) if "ping" in fields else None
        entries = fields.get("routes", document)
        if not isinstance(entries, SequenceNode) or not entries.value:
            raise self.mistake(entries, f"`routes` must be a list of at least one route, such as\n{EXAMPLE}")
        routes: list[Route] = []
        for self.route_number, entry in enumerate(entries.value, start=1):
            route = self.route(entry)
            for number, earlier in enumerate(routes, start=1):
                if all(route.match.get(column) == wanted for column, wanted in earlier.match.items()):
                    raise self.mistake(
                        entry,
                        f"it is never reached, since route {number} takes all its alerts and the first match wins. "
                        "Move it up, or list both addresses in one route.",
                    )
            routes.append(route)
        return Routes(routes, ping)

    def ping(self, node: Node) -> str:
        text = self.text(node, "ping")
        try:
            return web_address(self.secrets.resolve_address(text))
        except CommandError as error:
            raise self.mistake(node, f"`ping` cannot be used. {error}") from None

    def route(self, entry: Node) -> Route:
        fields = self.mapping(entry, "a route", ("match", "remind_minutes", *KINDS))
        match = self.match(fields.pop("match")) if "match" in fields else {}
        remind_minutes = self.minutes(fields.pop("remind_minutes")) if "remind_minutes" in fields else None
        if not fields:
            raise self.mistake(entry, "it has no address. Add `to`, or write `to: []` to send its alerts nowhere.")
        addresses = [(kind, node) for kind, value in fields.items() for node in self.one_or_more(value)]
        channels = [self.channel(kind, node, number) for number, (kind, node) in enumerate(addresses, start=1)]
        return Route(match, list(dict.fromkeys(channels)), remind_minutes)

    def minutes(self, node: Node) -> int:
        text = self.text(node, "remind_minutes")
        if not re.fullmatch(r"[1-9][0-9]{0,5}", text):
            raise self.mistake(
                node, "`remind_minutes` must be a whole number above 0, such as 30. For no reminders, remove it."
            )
        return int(text)

    def match(self, conditions: Node) -> dict[str, list[str | None]]:
        match = {}
        for column, value in self.mapping(conditions, "`match`", COLUMNS).items():
            nodes = self.one_or_more(value)
            match[column] = [None if is_null(node) and node.value else self.text(node, column) for node in nodes]
            if not nodes:
                raise self.mistake(value, f"the list for `{column}` is empty, and matches nothing. Give it a value.")
            if column == "severity" and {str(each).lower() for each in match[column]} - {"page", "ticket", "*"}:
                raise self.mistake(value, "no alert has this `severity`. Write page or ticket.")
        return match

    def channel(self, kind: str, node: Node, number: int) -> Channel:
        text = self.text(node, kind)
        names = " ".join(reference[0] for reference in REFERENCE.finditer(text)) or f"address {number}"
        try:
            channel = KINDS[kind](Address.of(text, self.secrets, is_for_apprise=kind == "to"))
        except CommandError as error:
            raise self.mistake(node, f"{names} cannot be used. {error}") from None
        # An address that stands in several routes is one channel, and so is told once.
        channel = self.channels.setdefault(channel.digest, channel)
        channel.places.append(f"route {self.route_number}, {names}")
        return channel

    def mapping(self, node: Node, what: str, keys: Collection[str]) -> dict[str, Node]:
        if not isinstance(node, MappingNode):
            raise self.mistake(node, f"{what} must hold `key: value` pairs, as in\n{EXAMPLE}")
        fields: dict[str, Node] = {}
        for key, value in node.value:
            name = str(key.value)
            if name in fields:
                raise self.mistake(key, f"`{name}` is there twice. Give it once, with a list of values.")
            if name not in keys:
                shown = f"the key `{name}`" if re.fullmatch(r"[A-Za-z_ ]{1,20}", name) else "a key"
                close = get_close_matches(name.lower(), keys, n=1)
                fix = f"Did you mean `{close[0]}`?" if close else f"Use one of: {', '.join(keys)}."
                raise self.mistake(key, f"{what} has {shown} that is not known. {fix}")
            fields[name] = value
        return fields

    def one_or_more(self, node: Node) -> list[Node]:
        return list(node.value) if isinstance(node, SequenceNode) else [node]

    def text(self, node: Node, key: str) -> str:
        if not isinstance(node, ScalarNode):
            raise self.mistake(node, f"`{key}` must be text here. Put quotes around it if it has brackets or a colon.")
        if is_null(node) or not node.value.strip():
            raise self.mistake(node, f"`{key}` has no value. Give it one, or remove it.")
        return str(node.value.strip())
