"""A pipeline that a job runs every hour or every day. A story moves it forward in time, and steps in."""

import re
from datetime import datetime, timedelta
from typing import Any

from tools.simulator.account import cron, iso
from tools.simulator.continuous import ticks
from tools.simulator.log import Exceptions, Flow, Log, Update, minutes, seconds
from tools.simulator.night.stage import Night, Role
from tools.simulator.triggered import RECORD, SUMMARY, TIMEOUT

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
HISTORY = {HOUR: DAY * 3, DAY: DAY * 36}
ATTEMPTS = 6
STUMBLE_SHARE = 0.02


class Batch:
    """With `after`, it is the next task of that pipeline's job. With `tables`, it applies what a gateway staged."""

    def __init__(
        self,
        night: Night,
        role: Role,
        every: timedelta,
        length: float = 8,
        *,
        after: "Batch | None" = None,
        reads: "Batch | None" = None,
        tables: list[str] | None = None,
    ) -> None:
        self.night, self.role, self.every, self.length = night, role, every, length
        self.at = night.at(role.at)
        self.due = self.free_at = self.at - every * ((self.at - night.dusk + HISTORY[every]) // every)
        self.volume = night.rng.randint(2_000, 90_000)
        self.upstream = after or reads
        self.next_task: Batch | None = None
        catalog = role.environment if role.environment in ("dev", "staging") else "prod"
        schema = f"{catalog}.{re.sub(r'[^a-z]+', '_', role.name).strip('_')}"
        self.flows = [Flow(f"{table}_cdc_flow", table, "cdc") for table in tables or []] or [
            Flow(f"{schema}.records", f"{schema}.records", columns=RECORD),
            Flow(f"{schema}.summary", f"{schema}.summary", "batch", (f"{schema}.records",), SUMMARY),
        ]
        kind = "MANAGED_INGESTION" if tables else "WORKSPACE"
        self.log = Log(role.name, kind=kind, key=catalog, development=catalog == "dev")
        night.enrol(self.log, role, self.due - HOUR, pipeline_type="INGESTION_PIPELINE" if tables else "ETL_PIPELINE")
        self.job_id: str = after.job_id if after else str(7000 + len(night.logs))
        self.job_tags = night.tags(role) if role.tags_on_job else {}
        if after:
            after.next_task = self
        else:
            self.change_job(self.due - HOUR)
            night.carry_on.append(self.run_until)

    def change_job(self, at: datetime, **columns: Any) -> None:
        trigger = cron(f"0 {self.at.minute} {'*' if self.every == HOUR else self.at.hour} * * ?")
        columns |= {"workspace_id": self.night.account.workspace(self.log), "tags": self.job_tags}
        self.night.account.change_job(self.job_id, trigger, at, trigger_type="CRON", **columns)

    def run_until(self, until: datetime, error: Exceptions | None = None, rows: int | None = None) -> None:
        """The runs due before `until`. The job skips one while an update is under way."""
        while self.due < until:
            at = self.due + seconds(self.night.rng.uniform(2, 20))
            self.due += self.every
            if at < self.free_at:
                continue
            if error:
                self.fail(at, error)
            elif self.night.rng.random() < STUMBLE_SHARE:
                self.succeed(self.fail(at, TIMEOUT, attempts=1), "RETRY_ON_FAILURE", rows=rows)
            else:
                self.succeed(at, rows=rows)

    def skip_until(self, until: datetime) -> None:
        while self.due < until:
            self.due += self.every

    def pause(self, since: datetime, until: datetime) -> None:
        self.change_job(since, paused=True)
        self.change_job(until)
        self.skip_until(until)

    def begin(self, at: datetime, cause: str = "JOB_TASK", **flags: Any) -> Update:
        update = self.log.start(at, cause, **flags).state(at + seconds(20), "INITIALIZING")
        self.night.account.credit_job(None if cause == "USER_ACTION" else self.job_id, self.log, slice(-1, None))
        update.define(at + seconds(30), *self.flows)
        return update.state(at + seconds(45), "RUNNING")

    def succeed(self, at: datetime, cause: str = "JOB_TASK", *, rows: int | None = None, length: float = 0) -> None:
        self.complete(
            self.begin(at, cause), at + minutes(length or self.length * self.night.rng.uniform(0.85, 1.15)), rows
        )

    def toil(self, update: Update, until: datetime, rows: int) -> None:
        """A long update reports every five minutes."""
        for at in ticks(update.started_at, until - minutes(1), minutes(5)):
            update.progress(at, self.flows[0], rows={"output": rows})

    def complete(self, update: Update, end: datetime, rows: int | None = None) -> None:
        rows = round(self.volume * self.night.rng.uniform(0.8, 1.2)) if rows is None else rows
        for flow in self.flows:
            if flow.phase == "batch":
                update.progress(end - seconds(5), flow, "COMPLETED", rows={"output": rows // 50})
            else:
                update.progress(end - seconds(30), flow, rows={"upserted" if flow.phase == "cdc" else "output": rows})
                update.progress(end - seconds(25), flow, "COMPLETED")
        update.state(end, "COMPLETED")
        self.free_at = end
        self.record_lineage(end)
        if self.next_task:
            self.next_task.succeed(end + seconds(15))

    def fail(self, at: datetime, error: Exceptions, cause: str = "JOB_TASK", attempts: int = ATTEMPTS) -> datetime:
        """Each retry waits twice as long as the one before. Gives the time at which the next would start."""
        for attempt in range(attempts):
            update = self.begin(at, "RETRY_ON_FAILURE" if attempt else cause)
            update.progress(at + seconds(70), self.flows[0], "FAILED", exceptions=error)
            update.progress(at + seconds(71), self.flows[-1], "SKIPPED", level="WARN")
            self.free_at = at + seconds(72)
            update.state(self.free_at, "FAILED", error)
            at = self.free_at + seconds(10 * 2**attempt)
        return at

    def rerun(self, at: datetime, cause: str = "USER_ACTION") -> None:
        self.succeed(max(at, self.free_at + minutes(1)), cause)

    def unit_test(self, at: datetime, failure: Exceptions | None = None) -> None:
        outcome = "FAILED" if failure else "COMPLETED"
        update = self.log.start(at, "USER_ACTION", test_only=True).state(at + seconds(20), "RUNNING")
        update.emit(at + seconds(50), "test_case_progress", {"status": outcome}, test_case_id="keeps_each_key")
        update.emit(at + seconds(55), "test_run_summary")
        update.state(at + seconds(60), outcome, failure)

    def record_lineage(self, at: datetime, source: str | None = None) -> None:
        source = source or (self.upstream.flows[-1].table if self.upstream else None)
        self.night.lineage += [
            {
                "workspace_id": self.night.account.workspace(self.log),
                "metastore_id": "1",
                "entity_type": "PIPELINE",
                "entity_id": self.log.id,
                "entity_metadata": {"dlt_pipeline_info": {"dlt_pipeline_id": self.log.id}},
                "source_table_full_name": flow.inputs[0] if flow.inputs else source,
                "target_table_full_name": flow.table,
                "event_time": iso(at),
                "event_date": f"{at:%Y-%m-%d}",
            }
            for flow in self.flows
        ]
