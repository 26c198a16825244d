"""What looks like trouble in a simulated night, and should wake nobody."""

from datetime import timedelta

from tools.simulator.log import Exceptions, Log, minutes, seconds
from tools.simulator.night.batch import DAY, HOUR, Batch
from tools.simulator.night.endless import Connector, Stream
from tools.simulator.night.stage import Night, Role
from tools.simulator.night.wants import LookAlike


def let_sleep(night: Night, name: str, *logs: Log) -> None:
    night.look_alikes.append(LookAlike(name, list(logs)))


def until_its_run(night: Night, role: Role, every: timedelta, length: float = 8) -> Batch:
    """A pipeline whose story writes the run that is due."""
    batch = Batch(night, role, every, length)
    batch.run_until(batch.at)
    batch.due += every
    return batch


def mended_by_retry(night: Night, role: Role, attempts: int, error: Exceptions) -> None:
    batch = until_its_run(night, role, DAY, 25)
    batch.succeed(batch.fail(batch.at, error, attempts=attempts), "RETRY_ON_FAILURE")
    let_sleep(night, "failure that a retry mends", batch.log)


def failing_copies(night: Night, roles: list[Role], error: Exceptions) -> None:
    batches = [Batch(night, role, HOUR) for role in roles]
    for batch in batches:
        batch.run_until(batch.at)
        batch.run_until(night.dawn, error)
    let_sleep(night, f"copies in {roles[0].environment} fail", *(batch.log for batch in batches))


def dead_staging_gateway(night: Night, role: Role, text: str) -> None:
    connector = Connector(night, role)
    connector.run_until(connector.at)
    connector.fail(connector.at, connector.tables, text)
    connector.run_until(night.dawn, without=connector.tables)
    connector.ingestion.run_until(connector.ingestion.at)
    connector.ingestion.run_until(night.dawn, rows=0)
    let_sleep(night, "gateway in staging dies", connector.log, connector.ingestion.log)


def month_end(night: Night, role: Role, usual: int, last_month: int, tonight: int) -> None:
    """The run must be due on a month's last day."""
    batch = Batch(night, role, DAY, usual)
    for at, length in ((batch.at - DAY * batch.at.day, last_month), (batch.at, tonight)):
        batch.run_until(at)
        batch.due += DAY
        batch.succeed(at, rows=batch.volume * 4, length=length)
    let_sleep(night, "long run at the month's end", batch.log)


def full_refresh(night: Night, role: Role, length: int) -> None:
    """A person starts it, and the job skips its runs meanwhile."""
    batch = Batch(night, role, HOUR)
    batch.run_until(batch.at)
    update, end = batch.begin(batch.at - minutes(20), "USER_ACTION", full_refresh=True), batch.at + minutes(length)
    batch.toil(update, end, batch.volume * 10)
    batch.complete(update, end)
    let_sleep(night, "a person's long full refresh", batch.log)


def slow_but_reporting(night: Night, role: Role, usual: int) -> None:
    batch = until_its_run(night, role, DAY, usual)
    update, end = batch.begin(batch.at), batch.at + minutes(usual * 4)
    batch.toil(update, end, batch.volume // 20)
    batch.complete(update, end)
    let_sleep(night, "slow run that reports progress", batch.log)


def failed_checks(night: Night, role: Role, test_error: Exceptions, code_error: Exceptions) -> None:
    """Someone works late on a sound pipeline, hours after its run."""
    batch = Batch(night, role, DAY)
    batch.run_until(night.dawn)
    batch.unit_test(batch.at + HOUR, test_error)
    check = batch.log.start(batch.at + HOUR * 2, "USER_ACTION", validate_only=True)
    check.state(check.started_at + seconds(50), "FAILED", code_error)
    let_sleep(night, "unit test and validation fail", batch.log)


def often_empty(night: Night, role: Role) -> None:
    """Its source has something on about every other day."""
    batch = Batch(night, role, DAY)
    while batch.due < batch.at:
        batch.run_until(batch.due + DAY, rows=night.rng.choice([0, None]))
    batch.run_until(night.dawn, rows=0)
    let_sleep(night, "top-tier load that is often empty", batch.log)


def new_column(night: Night, role: Role) -> None:
    batch = until_its_run(night, role, HOUR)
    batch.begin(batch.at).state(batch.at + minutes(2), "CANCELED")
    batch.succeed(batch.at + minutes(2) + seconds(2), "SCHEMA_CHANGE")
    let_sleep(night, "restart for a new column", batch.log)


def rescheduled(night: Night, role: Role) -> None:
    """An hourly job becomes a daily one, just after the run that it keeps."""
    batch = Batch(night, role, HOUR)
    batch.run_until(batch.at + HOUR)
    batch.every, batch.due = DAY, batch.at + DAY
    batch.change_job(batch.at + minutes(20))
    let_sleep(night, "hourly job made daily", batch.log)


def deleted(night: Night, role: Role) -> None:
    batch = Batch(night, role, HOUR)
    batch.run_until(batch.at + HOUR)
    batch.skip_until(night.dawn)
    batch.change_job(batch.at + minutes(20), deleted=True)
    night.account.change_pipeline(batch.log, batch.at + minutes(20), deleted=True)
    let_sleep(night, "pipeline and job deleted", batch.log)


def restarted_stream(night: Night, role: Role, error: Exceptions) -> None:
    stream = Stream(night, role)
    stream.run_until(stream.at)
    stream.redeploy(stream.at)
    crash = stream.at + HOUR * 3
    stream.run_until(crash)
    stream.update.state(crash, "FAILED", error)
    stream.restart(crash + seconds(40), "RETRY_ON_FAILURE")
    let_sleep(night, "stream redeployed, and crashes once", stream.log)


def long_snapshot(night: Night, role: Role, length: int) -> None:
    connector = Connector(night, role)
    connector.run_until(connector.at)
    connector.gateway.snapshot(connector.update, connector.tables[0], connector.at, steps=length // 5)
    connector.run_until(connector.at + minutes(length), without=connector.tables[:1])
    let_sleep(night, "gateway takes a snapshot for hours", connector.log, connector.ingestion.log)
