"""Whom a routes file would tell. An address goes by its secrets' names, so that none has to be set."""

from pathlib import Path

from yaml.nodes import Node

from lakeflow_monitor.notify.alerts import COLUMNS, Alert
from lakeflow_monitor.notify.channels import Channel, Message, SendError
from lakeflow_monitor.notify.routes import Routes
from lakeflow_monitor.notify.routes_file import Reader, read_routes
from lakeflow_monitor.secrets import REFERENCE, Secrets
from lakeflow_monitor.warehouse import Row

NO_ROUTE = "nobody: no route matches"


class NamedChannel(Channel):
    def send(self, message: Message, timeout: float) -> None:
        raise SendError("A backtest sends nothing.")


class NameReader(Reader):
    def channel(self, kind: str, node: Node, number: int) -> Channel:
        text = self.text(node, kind)
        return NamedChannel(text, " ".join(found[0] for found in REFERENCE.finditer(text)) or f"address {number}")

    def ping(self, node: Node) -> str:
        return self.text(node, "ping")


def read_addressees(path: Path) -> Routes:
    return read_routes(path, Secrets(), NameReader)


def addressee(routes: Routes, row: Row) -> str:
    route = routes.first_match(Alert(opened_at=row["opened_at"], **{column: row[column] for column in COLUMNS}))
    if route is None:
        return NO_ROUTE
    names = ", ".join(channel.service for channel in route.channels)
    return f"route {routes.routes.index(route) + 1}: {names or 'nobody'}"
