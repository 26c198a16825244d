"""Fetches the system tables through a SQL warehouse, with selects alone."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import requests

from lakeflow_monitor import CommandError
from lakeflow_monitor.preview import slices, tables
from lakeflow_monitor.preview.client import Client, Json, RefusedError, StoppedError
from lakeflow_monitor.preview.folder import Fetched, Origin, claim, start_project
from lakeflow_monitor.preview.slices import ENDING, Span, iso
from lakeflow_monitor.text import shown

STATEMENTS = "/api/2.0/sql/statements"
# An account has either name.
EVENT_TABLES = ("system.lakeflow.pipeline_events", "system.lakeflow_pipeline_events_preview.pipeline_events")
# Each table that the preview can do without: its name, its time if it is read in slices, and what it adds.
INVENTORY = {
    "pipelines": ("system.lakeflow.pipelines", None, "the pipelines' names, tags and modes"),
    "jobs": ("system.lakeflow.jobs", None, "the jobs' schedules and tags"),
    "update_timeline": ("system.lakeflow.pipeline_update_timeline", "period_start_time", "which job runs a pipeline"),
    "workspaces": ("system.access.workspaces_latest", None, "links into other workspaces"),
}
THREADS = 4
SLICE = timedelta(days=1)
SHORTEST_SLICE = timedelta(minutes=1)


class StatementError(Exception):
    """The warehouse ran a statement, and it failed."""


class TooMuchError(StatementError):
    """A narrower one may succeed."""


def select(table: str, condition: str) -> str:
    """A row goes as JSON, so that a column that the table lacks fails nothing."""
    options = "map('timeZone', 'UTC', 'timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSSXXX')"
    return f"select to_json(struct(*), {options}) from {table} where {condition}"


def within(column: str, span: Span) -> str:
    return f"{column} >= timestamp '{iso(span.start)}' and {column} < timestamp '{iso(span.end)}'"


class SqlWarehouse:
    def __init__(self, client: Client, warehouse_id: str) -> None:
        self.client, self.id = client, warehouse_id

    def rows(self, table: str, condition: str = "true") -> Iterator[list[str]]:
        """In batches, each row as JSON."""
        try:
            chunk = self.execute(select(table, condition)).get("result", {})
            while links := chunk.get("external_links"):
                yield from map(download, links)
                following = links[-1].get("next_chunk_internal_link") or chunk.get("next_chunk_internal_link")
                chunk = self.client.get(following) if following else {}
        except RefusedError as error:
            raise CommandError(
                f"The SQL warehouse {shown(self.id)} of {self.client.host} cannot be used: {error} "
                "Check the token, and give --warehouse-id the id of one on which you have CAN USE."
            ) from None

    def rows_within(self, table: str, column: str, span: Span) -> Iterator[list[str]]:
        """Databricks refuses a read of too much, at a size that it does not publish. Then each half is read."""
        try:
            yield from self.rows(table, within(column, span))
        except TooMuchError:
            if span.end - span.start <= SHORTEST_SLICE:
                raise
            middle = (span.start + (span.end - span.start) / 2).replace(microsecond=0)
            yield from self.rows_within(table, column, Span(span.start, middle))
            yield from self.rows_within(table, column, Span(middle, span.end))

    def execute(self, statement: str) -> Json:
        # A result that comes in the reply itself ends at 25 MiB.
        how = {"disposition": "EXTERNAL_LINKS", "format": "JSON_ARRAY", "wait_timeout": "5s"}
        reply = self.client.request("POST", STATEMENTS, body={"warehouse_id": self.id, "statement": statement, **how})
        path = f"{STATEMENTS}/{reply['statement_id']}"
        try:
            while reply["status"]["state"] in ("PENDING", "RUNNING"):
                self.client.clock.sleep(1)
                reply = self.client.get(path)
        except (StoppedError, KeyboardInterrupt):
            self.client.clock.stop.set()
            with suppress(RefusedError, CommandError, StoppedError):
                self.client.request("POST", f"{path}/cancel", even_if_stopped=True)
            raise
        message = reply["status"].get("error", {}).get("message") or f"It ended as {reply['status']['state']}."
        if reply.get("manifest", {}).get("truncated"):
            raise TooMuchError("The result is too large.")
        if reply["status"]["state"] != "SUCCEEDED":
            raise (TooMuchError if "too much data" in message else StatementError)(shown(message).rstrip(".") + ".")
        return reply


def download(link: Json) -> list[str]:
    """The link is a credential in itself, so it is never shown, and the user's token is not sent to it."""
    try:
        response = requests.get(link["external_link"], headers=link.get("http_headers"), timeout=120)
        response.raise_for_status()
        return [text for (text,) in response.json()]
    except requests.RequestException as error:
        raise CommandError(
            f"A result could not be downloaded from the workspace's storage ({type(error).__name__}). "
            "Run this again to continue. If a firewall blocks that storage, leave out --warehouse-id."
        ) from None


def event_table(warehouse: SqlWarehouse) -> str:
    failures = []
    for name in EVENT_TABLES:
        try:
            list(warehouse.rows(name, "false"))
            return name
        except StatementError as error:
            failures.append(error)
    raise CommandError(
        f"{EVENT_TABLES[0]} cannot be read: {failures[0]} Ask an admin for USE CATALOG on system, and USE SCHEMA and "
        "SELECT on its schema, or leave out --warehouse-id to use the REST API."
    )


def fetch(client: Client, folder: Path, wanted: Span, warehouse_id: str) -> Fetched:
    warehouse = SqlWarehouse(client, warehouse_id)
    table = event_table(warehouse)
    origin = Origin("the system tables of", client.host, client.workspace_id)
    claim(folder, origin)
    start_project(folder)
    events = folder / "raw/events"

    def fetch_slice(span: Span) -> None:
        slices.store_slice(events, span, wanted.end, warehouse.rows_within(table, "event_time", span))

    try:
        client.each(fetch_slice, list(slices.missing_slices(events, wanted, SLICE)), unit="day", threads=THREADS)
    except StatementError as error:
        raise CommandError(f"{table} could not be read: {error} Run this again to continue.") from None

    history = Span(min([wanted, *slices.settled_spans(events)]).start, wanted.end)
    raw_files, remarks = {"raw.pipeline_events": sorted(events.glob(f"*{ENDING}"))}, []
    for name, (source, column, purpose) in INVENTORY.items():
        path = folder / "raw" / f"{name}{ENDING}"
        raw_files[f"raw.{name}"] = [path]
        try:
            slices.store(path, warehouse.rows_within(source, column, history) if column else warehouse.rows(source))
        except StatementError as error:
            effect = "its last reading applies" if path.exists() else f"the preview lacks {purpose}"
            remarks.append(f"{source} cannot be read, so {effect}. Ask for SELECT on it. {error}")
    tables.load(folder, raw_files)
    own_vars = {
        "lakeflow_sources": [{"system_table": "raw.pipeline_events", "name": "system_table"}],
        **tables.workspace_vars(client.host, wanted),
        # Every build reads all of it, since a run with more --days adds older events.
        "lakeflow_sweep_hours": 0,
    }
    return Fetched(origin, own_vars, remarks=remarks)
