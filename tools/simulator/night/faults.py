"""What goes wrong in a simulated night, how it is mended, and the page that on-call wants for it.

Each deadline allows for the platform's retries (12 minutes), the events' lag (5) and the wait for a build (30).
"""

from datetime import datetime, timedelta

from tools.simulator.continuous import ticks
from tools.simulator.log import Exceptions, Log, Update, minutes, seconds
from tools.simulator.night.batch import DAY, HOUR, Batch
from tools.simulator.night.endless import Connector, Stream
from tools.simulator.night.stage import Night, Role
from tools.simulator.night.wants import Fault

# No error tells of a silence, and the inventory is an hour late.
FOR_SILENCE = HOUR * 2


def patience(role: Role) -> timedelta:
    return minutes(60 if role.tier == 1 else 90)


def want(
    night: Night, name: str, role: Role, *about: Log, within: timedelta | None = None, also: tuple[Log, ...] = ()
) -> None:
    since = night.at(role.at)
    night.faults.append(Fault(name, role.owner, list(about), since, since + (within or patience(role)), also))


def storage_storm(night: Night, at: str, spread: int, victims: int, mended: str, errors: Exceptions) -> list[Batch]:
    """It reaches one pipeline after another over `spread` minutes. Each text names the owner's own account."""
    since, end, batches = night.at(at), night.at(mended), []
    for index in range(victims):
        owner = night.rng.choice(night.teams) if index >= len(night.teams) else night.teams[index]
        role = night.extra(owner, since + minutes(spread * index // victims))
        batch = Batch(night, role, DAY if index % 4 == 3 else HOUR)
        kind, text = night.rng.choice(errors)
        request = f"{night.rng.getrandbits(48):012x}"
        error = [(kind, text.format(account=owner.replace("-", ""), path=role.name, request=request))]
        batch.run_until(batch.at)
        batch.run_until(end, error)
        if batch.every == DAY:
            batch.rerun(end + minutes(night.rng.uniform(10, 80)))
        batches.append(batch)
    night.faults.append(Fault("storage storm", None, [batch.log for batch in batches], since, since + minutes(90)))
    return batches


def bad_deploy(night: Night, role: Role, mended: str, error: Exceptions, reads: Batch) -> None:
    """What it reads is failing too, but mending that would not mend this."""
    batch, end = Batch(night, role, HOUR, reads=reads), night.at(mended)
    batch.run_until(batch.at)
    batch.log.edit(batch.at - minutes(9))
    batch.run_until(end, error)
    batch.log.edit(end)
    batch.rerun(end + minutes(2))
    want(night, "bad deploy during the storm", role, batch.log)


def expired_credential(night: Night, roles: list[Role], mended: str, error: Exceptions) -> None:
    """Daily loads meet it hours apart. Once it is renewed, they are rerun one by one."""
    batches, end = [Batch(night, role, DAY, 15) for role in roles], night.at(mended)
    for index, batch in enumerate(batches):
        batch.run_until(batch.at)
        batch.run_until(end, error)
        batch.rerun(end + minutes(25 * index))
    want(night, "expired credential", roles[0], *(batch.log for batch in batches))


def paused_by_deploy(night: Night, role: Role, mended: str) -> None:
    batch = Batch(night, role, HOUR)
    batch.run_until(batch.at)
    batch.log.edit(batch.at - minutes(25))
    batch.pause(batch.at - minutes(25), night.at(mended))
    want(night, "top-tier job paused by a deploy", role, batch.log, within=FOR_SILENCE)


def empty_load(night: Night, role: Role, mended: str) -> None:
    batch = Batch(night, role, DAY, 12)
    batch.run_until(batch.at)
    batch.skip_until(night.dawn)
    batch.succeed(batch.at, rows=0, length=3)
    batch.rerun(night.at(mended))
    want(night, "top-tier load with no rows", role, batch.log)


def broken_chain(night: Night, roles: list[Role], mended: str, error: Exceptions) -> Batch:
    """One job runs three pipelines in turn. The first fails, and the repair takes long to reach the last."""
    bronze = Batch(night, roles[0], DAY, 12)
    silver = Batch(night, roles[1], DAY, 70, after=bronze)
    gold = Batch(night, roles[2], DAY, 15, after=silver)
    bronze.run_until(bronze.at)
    bronze.run_until(night.at(mended), error)
    bronze.log.edit(night.at(mended))
    bronze.rerun(night.at(mended) + minutes(3), "JOB_TASK")
    want(night, "first of three tasks fails", roles[0], bronze.log, also=(silver.log, gold.log))
    return bronze


def column_dropped_upstream(reader: Batch, source: Batch, column: str) -> None:
    """Three hours before the reader's run, an edit takes a column out of a table that it reads."""
    reader.record_lineage(reader.at - reader.every + minutes(reader.length), source.flows[0].table)
    source.log.drop_column(reader.at - HOUR * 3, column, by=f"{source.role.owner}-dev@example.com")


def lost_source(night: Night, role: Role, mended: str, text: str) -> None:
    """Every flow of a gateway fails and its heartbeats stop. Ingestion completes with no rows."""
    connector, end = Connector(night, role), night.at(mended)
    connector.pair()
    connector.run_until(connector.at)
    connector.fail(connector.at, connector.tables, text)
    connector.redeploy(end)
    connector.ingestion.run_until(connector.at + HOUR / 4)
    connector.ingestion.run_until(end, rows=0)
    want(night, "gateway loses its source", role, connector.log, also=(connector.ingestion.log,))


def skipped_table(night: Night, role: Role, mended: str, text: str) -> None:
    """A gateway gives up on one table, and ingestion waits for it."""
    connector, end = Connector(night, role), night.at(mended)
    ingestion, lost = connector.ingestion, connector.tables[:1]
    connector.pair()
    connector.run_until(connector.at)
    connector.fail(connector.at, lost, text.format(table=lost[0]))
    connector.run_until(end, without=lost)
    connector.redeploy(end)
    ingestion.run_until(ingestion.at)
    waiting = ingestion.begin(ingestion.at)
    waiting.progress(ingestion.at + minutes(1), ingestion.flows[0], "STARTING")
    for flow in ingestion.flows[1:]:
        waiting.progress(ingestion.at + minutes(3), flow, "COMPLETED", rows={"upserted": ingestion.volume})
    cancel_and_rerun(ingestion, end + minutes(10), waiting)
    want(night, "gateway skips a table", role, connector.log, ingestion.log)


def crash_loop(night: Night, role: Role, mended: str, every: int, error: Exceptions) -> None:
    """The stream comes back each time, and moves some rows before it dies again."""
    stream, end = Stream(night, role), night.at(mended)
    for crash in ticks(stream.at - minutes(every), end - minutes(2), minutes(every)):
        stream.run_until(crash)
        stream.update.state(crash, "FAILED", error)
        stream.restart(crash + seconds(40), "RETRY_ON_FAILURE")
    stream.redeploy(end)
    want(night, "stream in a crash loop", role, stream.log, within=minutes(90))


def hung_run(night: Night, role: Role, mended: str) -> None:
    batch = Batch(night, role, HOUR)
    batch.run_until(batch.at)
    update = batch.begin(batch.at)
    update.progress(batch.at + minutes(1), batch.flows[0])
    cancel_and_rerun(batch, night.at(mended), update)
    want(night, "top-tier run hangs", role, batch.log, within=FOR_SILENCE)


def failed_then_paused(night: Night, role: Role, mended: str, error: Exceptions) -> None:
    """On-call, once woken, pauses the job until the mend. The silence is no news to them."""
    batch, end = Batch(night, role, HOUR), night.at(mended)
    batch.run_until(batch.at)
    batch.run_until(batch.at + minutes(95), error)
    batch.pause(batch.at + minutes(95), end)
    batch.rerun(end + minutes(2))
    want(night, "failure, then paused by on-call", role, batch.log)


def false_mend(night: Night, role: Role, mended: str, error: Exceptions) -> None:
    """The first fix passes its unit tests, and its rerun fails as before."""
    batch, end = Batch(night, role, DAY, 20), night.at(mended)
    batch.run_until(batch.at)
    batch.run_until(end, error)
    batch.log.edit(batch.at + minutes(95))
    batch.unit_test(batch.at + minutes(100))
    batch.fail(batch.at + minutes(150), error, "USER_ACTION", attempts=1)
    batch.log.edit(end)
    batch.rerun(end + minutes(2))
    want(night, "failure that a first fix does not mend", role, batch.log)


def cancel_and_rerun(batch: Batch, at: datetime, update: Update) -> None:
    batch.log.stop(at)
    update.state(at + seconds(20), "CANCELED", cancellation_cause="USER_ACTION")
    batch.rerun(at + minutes(2))
