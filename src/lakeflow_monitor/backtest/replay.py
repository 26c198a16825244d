"""Runs the compiled models at one moment after another, as a scheduled build would have."""

import os
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from datetime import UTC, datetime
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Self

import duckdb

from lakeflow_monitor import CommandError
from lakeflow_monitor.backtest.project import CLOCK, Node
from lakeflow_monitor.warehouse import Row, micros

STAND_IN = "then_"


class Replay:
    def __init__(self, database: Path, nodes: dict[str, Node], files: dict[str, Path]) -> None:
        self.connection = duckdb.connect(config={"temp_directory": str(database.with_name("spill"))})
        self.connection.execute("set global timezone = 'UTC'")
        # Nothing here has to outlast a crash.
        quoted = str(database).replace("'", "''")
        self.connection.execute(f"attach '{quoted}' (recovery_mode no_wal_writes)")
        self.use = f"use {database.stem}"
        self.connection.execute(self.use)
        for name, path in files.items():
            self.load(name, nodes[name], path)
        self.nodes = with_stand_ins(nodes)
        moving = depending_on_clock(self.nodes)
        self.order = {name: node.parents & moving.keys() for name, node in moving.items()}
        self.statements = {name: self.connection.extract_statements(statement(node)) for name, node in moving.items()}
        for node in moving.values():
            if node.materialized == "view":
                self.connection.execute(f"set variable clock = 0; create or replace view {node.relation} as {node.sql}")
        self.workers = ThreadPoolExecutor(os.cpu_count())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.workers.shutdown(cancel_futures=True)
        self.connection.close()

    def load(self, name: str, node: Node, path: Path) -> None:
        """The model's empty table gives its copy the types."""
        self.connection.execute(f"create table today.{name} as from {node.relation} limit 0")
        described = self.connection.execute(f"describe today.{name}").fetchall()
        columns = {column: "timestamptz" if kind == "TIMESTAMP" else kind for column, kind, *_ in described}
        if path.suffix == ".parquet":
            rows = self.connection.read_parquet(str(path))
        else:
            rows = self.connection.read_json(str(path), columns=columns, format="newline_delimited")
        if set(columns) - set(rows.columns):
            raise CommandError("The monitor was built by another revision of the package. Build it again first.")
        order = "order by event_at" if "event_at" in columns else ""
        rows.query("copied", f"insert into today.{name} select {', '.join(columns)} from copied {order}")
        path.unlink()

    def step(self, moment: datetime) -> None:
        """Planning takes much of a model's time, on one core. So those that need not wait run side by side."""
        self.connection.execute(f"set variable clock = {micros(moment)}")
        order = TopologicalSorter(self.order)
        order.prepare()
        running: dict[Future[None], str] = {}
        while order.is_active():
            running |= {self.workers.submit(self.run, name, moment): name for name in order.get_ready()}
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                order.done(running.pop(future))

    def run(self, name: str, moment: datetime) -> None:
        for parsed in self.statements[name]:
            try:
                with self.connection.cursor() as cursor:
                    cursor.execute(f"{self.use}; set variable clock = {micros(moment)}")
                    cursor.execute(parsed)
            except duckdb.Error as error:
                raise CommandError(f"The model {name} failed at {moment:%Y-%m-%d %H:%M} UTC.\n{error}") from error

    def columns(self, name: str) -> list[str]:
        return list(self.connection.sql(self.nodes[name].sql).columns)

    def rows(self, name: str) -> list[Row]:
        """Those of a model or a query, at the last step's clock."""
        cursor = self.connection.execute(self.nodes[name].sql)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, map(in_utc, row), strict=True)) for row in cursor.fetchall()]


def with_stand_ins(nodes: dict[str, Node]) -> dict[str, Node]:
    """The queries in analyses/backtest/then take the place of the models that they are named after."""
    replaced = {}
    for name in (name.removeprefix(STAND_IN) for name in nodes if name.startswith(STAND_IN)):
        model, stand_in = nodes[name], nodes[STAND_IN + name]
        materialized = "incremental" if model.materialized == "incremental" else "table"
        replaced[name] = replace(model, materialized=materialized, sql=stand_in.sql, parents=stand_in.parents - {name})
    return nodes | replaced


def depending_on_clock(nodes: dict[str, Node]) -> dict[str, Node]:
    found: dict[str, Node] = {}
    for name in TopologicalSorter({name: node.parents for name, node in nodes.items()}).static_order():
        if (node := nodes.get(name)) and (CLOCK in node.sql or node.parents & found.keys()):
            found[name] = node
    return found


def statement(node: Node) -> str:
    """What dbt's materialization does with a model's query. A view, or a query of our own, needs nothing."""
    if node.materialized == "table":
        return f"create or replace table {node.relation} as {node.sql}"
    if node.materialized != "incremental":
        return ""
    if not node.unique_key:
        return f"insert into {node.relation} by name {node.sql}"
    return f"""
        merge into {node.relation} using ({node.sql}
        ) as changes using ({", ".join(node.unique_key)})
        when matched then update by name
        when not matched then insert by name"""


def in_utc(value: object) -> object:
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value
