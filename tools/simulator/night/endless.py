"""Streams and gateways. A story moves one forward in time, and steps in."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from tools.simulator.continuous import Gateway, begin, ticks
from tools.simulator.log import Exceptions, Flow, Log, gateway_flows, minutes, seconds
from tools.simulator.night.batch import DAY, HOUR, Batch
from tools.simulator.night.stage import Night, Role


class Endless:
    def __init__(self, night: Night, role: Role, log: Log, flows: list[Flow]) -> None:
        self.night, self.log, self.flows = night, log, flows
        self.at = night.at(role.at)
        self.now = night.dusk - DAY * 2 - seconds(night.rng.uniform(0, 3600))
        night.enrol(log, replace(role, tags_on_job=False), self.now - HOUR)
        self.update = begin(log, self.now, "API_CALL", flows)

    def restart(self, at: datetime, cause: str) -> None:
        self.update, self.now = begin(self.log, at, cause, self.flows), at

    def redeploy(self, at: datetime) -> None:
        self.log.edit(at - seconds(5))
        self.update.state(at, "CANCELED")
        self.restart(at + seconds(40), "API_CALL")


class Stream(Endless):
    def __init__(self, night: Night, role: Role, tables: Collection[str] = ("events",)) -> None:
        flows = [Flow(f"prod.{role.name}.{table}", f"prod.{role.name}.{table}") for table in tables]
        super().__init__(night, role, Log(role.name, continuous=True), flows)
        night.carry_on.append(self.run_until)

    def run_until(self, until: datetime, without: Collection[Flow] = ()) -> None:
        rng = self.night.rng
        for at in ticks(self.now, until, minutes(5)):
            self.now = at
            for flow in self.flows:
                if flow not in without:
                    backlog = {"backlog_seconds": rng.randint(0, 60)}
                    self.update.progress(at, flow, rows={"output": rng.randint(200, 500)}, metrics=backlog)


class Connector(Endless):
    """A gateway of three tables, and the hourly pipeline that ingests from it."""

    def __init__(self, night: Night, role: Role) -> None:
        is_copy = role.environment == "staging"
        self.gateway = Gateway(role.name + "_copy" * is_copy, night.rng, "steady", table_count=3, heartbeat=300)
        self.gateway.log.name = f"{role.name}_gateway"
        self.tables = self.gateway.tables
        super().__init__(night, role, self.gateway.log, self.gateway.flows)
        for table in self.tables:
            self.gateway.snapshot(self.update, table, self.now, steps=2)
        self.now += self.gateway.beat * 2
        ingestion = replace(role, name=f"{role.name}_ingestion", at=f"{self.at + minutes(17):%H:%M}")
        self.ingestion = Batch(night, ingestion, HOUR, 4, tables=self.tables)
        self.ingestion.skip_until(self.now)
        night.carry_on.append(self.run_until)

    def pair(self) -> None:
        """The system tables do not say which gateway a pipeline reads, so this takes a row of settings."""
        self.ingestion.log.settings["paired_gateway"] = self.log.name

    def run_until(self, until: datetime, without: Collection[str] = ()) -> None:
        for at in ticks(self.now, until, self.gateway.beat):
            self.now = at
            for index, table in enumerate(self.tables):
                if table not in without:
                    rows = 0 if index == 2 else self.night.rng.randint(1, 900)
                    self.update.heartbeat(at, gateway_flows(table)[1], rows, deleted=rows // 20)

    def fail(self, at: datetime, tables: list[str], text: str) -> None:
        error: Exceptions = [("tech.replicant.common.ExtractorException", text)]
        for index, table in enumerate(tables):
            self.update.progress(at + seconds(index), gateway_flows(table)[1], "FAILED", exceptions=error)
