"""Long histories, made by repeating one simulated half day back in time."""

from dataclasses import dataclass
from pathlib import Path

import duckdb

from tools.simulator.fleet import simulate, write_events

HOURS = 12
BATCH = 10_000
BATCHES = 4
"""One batch warms up, and the others are timed."""

COLUMNS = """{
    id: 'varchar',
    sequence: 'struct(data_plane_id struct(instance varchar, seq_no bigint), control_plane_seq_no bigint)',
    origin: 'struct(cloud varchar, region varchar, pipeline_id varchar, pipeline_type varchar, pipeline_name varchar,
        update_id varchar, flow_id varchar, flow_name varchar, dataset_name varchar, catalog_name varchar,
        schema_name varchar)',
    timestamp: 'timestamptz', message: 'varchar', level: 'varchar', maturity_level: 'varchar',
    error: 'struct(fatal boolean, exceptions struct(class_name varchar, message varchar)[])',
    details: 'varchar', event_type: 'varchar'
}"""


@dataclass(frozen=True)
class Totals:
    events: int
    updates: int
    rows_affected: int

    def __str__(self) -> str:
        return f"{self.events:,} events, {self.updates:,} updates, {self.rows_affected:,} rows affected"


class History:
    """A fleet with 5 gateways of so many tables. Its newest events are held back, as batches for scheduled builds.

    In earlier copies, triggered updates take new ids. Continuous ones keep theirs, and so run for the whole history.
    """

    def __init__(self, folder: Path, pipelines: int = 45, tables: int = 250) -> None:
        self.fleet = simulate(seed=11, pipelines=pipelines, gateways=5, tables=tables, hours=HOURS)
        self.db = duckdb.connect(config={"memory_limit": "6GB", "temp_directory": str(folder / "spill")})
        path = write_events(folder / "period.jsonl", self.fleet.events)
        continuous = [log.id for log in self.fleet.logs if log.config["continuous"]]
        self.db.execute(f"""
            set timezone = 'UTC';
            create table period as
            select
                *,
                {BATCHES} - (row_number() over (order by timestamp desc, id) - 1) // {BATCH} as batch,
                origin.pipeline_id in {continuous} as is_continuous,
                coalesce(origin.flow_name, '') not like '%snapshot_flow' as is_repeated
            from read_json('{path}', columns = {COLUMNS})
            order by timestamp""")
        ((self.size, self.repeated),) = self.db.execute("select count(*), count_if(is_repeated) from period").fetchall()

    def copies(self, events: int) -> int:
        return int(max(0, round((events - self.size + BATCH * BATCHES) / self.repeated)))

    def query(self, events: int, batch: int | None = None) -> str:
        """About so many events of history, or one held-back batch, from 1."""
        if batch:
            return f"select * exclude (batch, is_continuous, is_repeated) from period where batch = {batch}"
        return f"""
            select period.* exclude (batch, is_continuous, is_repeated) replace (
                if(copy = 0, id, cast(cast(md5(id || copy) as uuid) as varchar)) as id,
                timestamp - to_hours({HOURS} * copy) as timestamp,
                struct_update(origin, update_id := if(copy = 0 or is_continuous, origin.update_id,
                    cast(cast(md5(origin.update_id || copy) as uuid) as varchar))) as origin
            )
            from range({self.copies(events)}, -1, -1) as copies (copy), period
            where if(copy = 0, batch < 1, is_repeated)"""

    def write(self, query: str, folder: Path, form: str, name: str = "history") -> None:
        """One subfolder for each log that has events in the query."""
        for index, log in enumerate(self.fleet.logs):
            own = f"with period as (select * from memory.main.period where origin.pipeline_id = '{log.id}') {query}"
            if self.db.execute(f"{own} limit 1").fetchall():
                subfolder = folder / f"log_{index}"
                subfolder.mkdir(parents=True, exist_ok=True)
                self.db.execute(f"copy ({own} order by timestamp) to '{subfolder}/{name}.{form}'")

    def totals(self, events: int) -> Totals:
        """What the marts must hold once every batch is in, from the simulator's truth."""
        copies = self.copies(events)
        updates = rows = 0
        for log in self.fleet.logs:
            updates += len(log.truth.updates) * (1 if log.config["continuous"] else 1 + copies)
            for (_, phase, _), count in log.truth.throughput.items():
                rows += count * (1 if phase == "snapshot" else 1 + copies)
        return Totals(self.size + copies * self.repeated, updates, rows)


def totals_query(schema: str) -> str:
    return f"""
        select (select count(*) from {schema}.event_archive), count(*), sum(total_rows_affected)
        from {schema}.events_summary"""


def check(found: Totals, expected: Totals) -> None:
    if found != expected:
        raise SystemExit(f"The result is wrong, so its time means nothing: {found}, but the truth is {expected}.")
