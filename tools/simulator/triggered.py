"""A pipeline that runs on a schedule, and the things that happen to one."""

from datetime import datetime
from random import Random

from tools.simulator.log import Exceptions, Flow, Log, Update, minutes, seconds, stable_id

NO_ACCESS: Exceptions = [
    ("StreamingQueryException", "[STREAM_FAILED] The query stopped with an exception."),
    ("SecurityException", "[PERMISSION_DENIED] The run-as identity cannot read the landing volume."),
]
LOST_COLUMN: Exceptions = [("AnalysisException", "[UNRESOLVED_COLUMN] The column `region_code` cannot be resolved.")]
TIMEOUT: Exceptions = [("java.net.SocketTimeoutException", "Reading from the source timed out.")]
OUT_OF_MEMORY: Exceptions = [("java.lang.OutOfMemoryError", "The driver ran out of memory.")]
RECORD = ("id LONG", "email STRING", "region_code STRING", "amount DOUBLE", "created_at TIMESTAMP")
SUMMARY = ("day DATE", "total DOUBLE")

HARMLESS = ("steady", "recovered", "canceled", "abandoned", "renamed", "validated")
FAULTS = ("failing", "overdue", "stuck", "dropping")
NUISANCES = ("development", "stopped", "recomputing", "noisy")


class Triggered:
    """Runs once an interval until shortly before `end`. Its story changes the last runs."""

    def __init__(self, name: str, rng: Random, story: str, interval_minutes: int) -> None:
        self.rng = rng
        self.story = story
        self.interval = minutes(interval_minutes)
        serverless = story == "recomputing" or rng.random() < 0.6
        self.log = Log(name, catalog="prod", schema=name, serverless=serverless, development=story == "development")
        self.raw = Flow("load_raw", f"prod.{name}.raw", columns=RECORD)
        self.clean = Flow(f"prod.{name}.clean", f"prod.{name}.clean", inputs=(self.raw.table,), columns=RECORD)
        self.daily = Flow("daily", f"prod.{name}.daily", "batch", (self.clean.table,), SUMMARY)
        if story not in ("stopped", "development"):
            self.log.settings["expected_interval_minutes"] = interval_minutes
        if story in ("dropping", "steady"):
            self.log.settings["max_dropped_share"] = 0.1

    def simulate(self, start: datetime, end: datetime) -> Log:
        at = end - minutes(self.rng.uniform(25, 40))
        slots = [at - self.interval * back for back in reversed(range((at - start) // self.interval + 1))]
        missed = {"overdue": 2, "stopped": 4, "stuck": 1 + minutes(90) // self.interval}.get(self.story, 0)
        for slot in slots[: len(slots) - missed - 1]:
            self.succeed(slot)
        self.finish(slots[-missed - 1], end)
        return self.log

    def finish(self, at: datetime, end: datetime) -> None:
        truth = self.log.truth
        if self.story in ("failing", "development"):
            self.log.edit(at - minutes(10))
            attempts = 6 if self.story == "failing" else 1
            for attempt in range(attempts):
                self.fail(at + minutes(3 * attempt), LOST_COLUMN, is_retry=attempt > 0)
            truth.health["health"] = "failing"
            truth.incidents.append(("open", attempts))
            (truth.pages if self.story == "failing" else truth.tickets).add(("update_failed", self.clean.table))
        elif self.story == "stuck":
            update, running_at = self.begin(at)
            update.progress(running_at, self.raw)
            update.run_until(end)
            truth.set_status("idle", self.raw.table)
            truth.plant("stuck", "stuck")
        else:
            self.succeed(self.stumble(at))
            self.conclude(end)

    def stumble(self, at: datetime) -> datetime:
        """What goes wrong before the last good run. Gives the time at which that run starts."""
        if self.story == "recovered":
            self.fail(at, self.rng.choice([TIMEOUT, NO_ACCESS]), is_retry=False)
            self.log.truth.incidents.append(("recovered", 1))
        elif self.story == "canceled":
            update, running_at = self.begin(at)
            update.state(running_at + seconds(5), "STOPPING").state(running_at + seconds(5), "CANCELED")
        elif self.story == "abandoned":
            update, _ = self.begin(at)
            update.truth["is_abandoned"] = True
            update.run_until(update.last_event_at)
        elif self.story == "renamed":
            self.log.name += "_v2"
            self.log.edit(at)
        return at + minutes(3)

    def conclude(self, end: datetime) -> None:
        truth = self.log.truth
        if self.story == "validated":
            check = self.log.start(end - minutes(8), "USER_ACTION", validate_only=True)
            check.state(end - minutes(7), "FAILED", LOST_COLUMN).truth["error_message"] = LOST_COLUMN[0][1]
        elif self.story == "overdue":
            truth.plant("overdue", "overdue")
            truth.set_status("overdue")
        elif self.story == "stopped":
            truth.health["health"] = "overdue"
            truth.set_status("overdue")
            truth.tickets.add(("overdue_inferred", None))
        elif self.story == "dropping":
            truth.plant("degraded", "dropped_share", self.clean.table)
        elif self.story == "recomputing":
            truth.tickets.add(("full_recompute", self.daily.table))
        elif self.story == "noisy":
            for second in range(12):
                self.log.emit(end - seconds(60 + second), "hook_progress", level="ERROR", exceptions=TIMEOUT)
            truth.tickets.add(("error_spike", None))

    def begin(self, at: datetime, cause: str = "JOB_TASK") -> tuple[Update, datetime]:
        update = self.log.start(at, cause)
        waiting, setup = seconds(self.rng.uniform(5, 70)), seconds(self.rng.uniform(5, 20))
        update.state(at + waiting, "INITIALIZING")
        # The control plane's rows are written after rows with later times.
        update.state(at + seconds(0.2), "WAITING_FOR_RESOURCES")
        update.define(at + waiting, self.raw, self.clean, self.daily)
        update.define_rules(at + waiting, self.clean.table, "STREAMING_TABLE", has_key="DROP", has_email="ALLOW")
        update.emit(at + waiting, "flow_definition", {"output_dataset": "recent"}, flow_name="recent")
        update.define_rules(at + waiting, "recent", "VIEW")
        update.state(at + waiting + setup, "RUNNING")
        update.truth.update(waiting_seconds=waiting.total_seconds(), setup_seconds=setup.total_seconds())
        return update, at + waiting + setup

    def succeed(self, at: datetime) -> None:
        is_retry = self.log.truth.health["last_outcome"] == "FAILED"
        update, at = self.begin(at, "RETRY_ON_FAILURE" if is_retry else "JOB_TASK")
        rows = self.rng.randint(2000, 9000)
        dropped = rows // 4 if self.story == "dropping" else self.rng.randint(0, 20)
        no_email = self.rng.randint(0, 90)
        rules = {"has_key": (rows - dropped, dropped), "has_email": (rows - no_email, no_email)}
        for flow, written in ((self.raw, rows), (self.clean, rows - dropped)):
            at += seconds(self.rng.uniform(20, 90))
            checks = {"dropped": dropped, "rules": rules} if flow is self.clean else {}
            flow_id = stable_id(self.log.id, flow.name)
            update.progress(at, flow, rows={"output": written}, flow_id=flow_id, **checks)  # type: ignore[arg-type]
            update.progress(at + seconds(1), flow, "COMPLETED")
        self.refresh_view(update, at + seconds(2))
        update.state(at + seconds(12), "COMPLETED")
        self.linger(update, at + seconds(12))
        self.log.truth.set_status("complete")

    def refresh_view(self, update: Update, at: datetime) -> None:
        is_full = self.story == "recomputing"
        chosen = {"maintenance_type": f"MAINTENANCE_TYPE_{'COMPLETE_RECOMPUTE' if is_full else 'ROW_BASED'}"}
        issues = [{"incrementalization_issues": [{"issue_type": "PLAN_NOT_DETERMINISTIC"}]}] if is_full else []
        plan = {"technique_information": [*issues, {**chosen, "is_chosen": True}]}
        update.emit(at, "planning_information", plan, flow_name=self.daily.name, maturity="EVOLVING")
        update.progress(at + seconds(1), self.daily, metrics={"backlog_bytes": 4096})
        update.progress(at + seconds(8), self.daily, "COMPLETED", rows={"output": 30}, flow_id=stable_id(update.id))

    def linger(self, update: Update, at: datetime) -> None:
        """Metrics keep an update's id long after its end."""
        executor_ms = self.rng.randint(100, 5000)
        times = {"metrics": {"executor_time_ms": executor_ms, "executor_cpu_time_ms": executor_ms // 2}}
        for name in (self.daily.name, "pipelines.flowTimeMetrics.missingFlowName"):
            update.emit(at + seconds(20), "flow_progress", times, level="METRICS", flow_name=name)
        if not self.log.config["serverless"]:
            usage = {"avg_task_slot_utilization": round(self.rng.random(), 2), "num_executors": 2}
            for moment in (at - seconds(5), at + minutes(12)):
                update.emit(moment, "cluster_resources", usage, level="METRICS")

    def fail(self, at: datetime, exceptions: Exceptions, *, is_retry: bool) -> None:
        update, at = self.begin(at, "RETRY_ON_FAILURE" if is_retry else "JOB_TASK")
        update.progress(at + seconds(5), self.raw, "COMPLETED")
        update.progress(at + seconds(20), self.clean, "FAILED", exceptions=exceptions)
        update.progress(at + seconds(21), self.daily, "SKIPPED", level="WARN")
        update.state(at + seconds(22), "FAILED", [("UpdateFailed", "The update stopped because a flow failed.")])
        update.truth["error_message"] = exceptions[0][1]
        self.log.truth.set_status("failed", self.clean.table)
        self.log.truth.set_status("stopped", self.daily.table)
