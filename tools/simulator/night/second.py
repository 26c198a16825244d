"""The second simulated night. It measures rules that were tuned on the first, so tune nothing on it."""

from datetime import datetime

from tools.simulator.log import Exceptions, minutes, seconds
from tools.simulator.night import faults, look_alikes
from tools.simulator.night.background import fill
from tools.simulator.night.batch import HOUR
from tools.simulator.night.endless import Stream
from tools.simulator.night.stage import Night, Role

OWNERS = ["actuarial", "claims-data", "core-data", "marketing", "risk", "telematics", "underwriting"]
SUBJECTS = "agents brokers cover drivers garages letters perils policies quotes regions renewals repairs trips vehicles"
STORAGE = [
    ("AmazonS3Exception", "Please slow down (status 503, code SlowDown, bucket {account}-lake, request {request})"),
    ("SdkClientException", "No HTTP request could be made: connecting to {account}-lake.s3.example.net timed out"),
    ("AWSServiceIOException", "getFileStatus on s3://{account}-lake/{path}/_delta_log: InternalError, status 500"),
    ("SparkException", "A task failed 4 times. Last: connection reset while reading s3://{account}-lake/{path}"),
    ("ConnectionClosedException", "The body of s3://{account}-lake/{path}/{request}.json ended early"),
]
BAD_CODE = [("PythonException", "Traceback (most recent call last): NameError: name 'with_bands' is not defined")]
SECRET = [("OAuthException", "invalid_client: the client secret of application 5f2c is no longer valid")]
BAD_CAST = [("SparkNumberFormatException", "[CAST_INVALID_INPUT] The value 'n/a' cannot be cast to DECIMAL(12,2).")]
NO_DISK = [("java.io.IOException", "The state store could not commit: no space left on device")]
BY_ZERO = [("SparkArithmeticException", "[DIVIDE_BY_ZERO] A divisor was zero in `exposure_days`.")]
NO_MERGE = [("AnalysisException", "[DELTA_FAILED_TO_MERGE_FIELDS] The fields 'excess' and 'excess' differ in type.")]
REVOKED = [("UnauthorizedAccessException", "[INSUFFICIENT_PERMISSIONS] The user has no SELECT on `ref`.`zones`.")]
NO_MODULE = [("PythonException", "ModuleNotFoundError: No module named 'rating_rules'")]
NO_NODES = [("ClusterLaunchException", "The cloud provider had no instances of the requested type.")]
ASSERTION = [("AssertionError", "The frames differ in column premium.")]
NO_SLOT = "The replication slot was dropped at the source, so no changes can be read."


def second_night() -> Night:
    night = Night(2, datetime(2026, 6, 30, 20, 40), OWNERS, SUBJECTS.split())
    plant_faults(night)
    plant_look_alikes(night)
    return fill(night, pipelines=138)


def stopped_stream(night: Night, role: Role, mended: str) -> None:
    """A deploy stops it, and breaks off before starting it again."""
    stream = Stream(night, role)
    stream.run_until(stream.at)
    stream.log.edit(stream.at)
    stream.update.state(stream.at + seconds(10), "CANCELED")
    stream.restart(night.at(mended), "USER_ACTION")
    faults.want(night, "stream left stopped", role, stream.log, within=minutes(90))


def revoked_grant(night: Night, role: Role, mended: str, error: Exceptions) -> None:
    """Three of a stream's four tables fail, minutes apart, and the update runs on."""
    stream = Stream(night, role, ["pings", "journeys", "stops", "scores"])
    lost = stream.flows[1:]
    stream.run_until(stream.at)
    for index, flow in enumerate(lost):
        stream.update.progress(stream.at + minutes(4 * index), flow, "FAILED", exceptions=error)
    stream.run_until(night.at(mended), without=lost)
    stream.redeploy(night.at(mended))
    faults.want(night, "one error in three tables of a stream", role, stream.log)


def canceled_run(night: Night, role: Role) -> None:
    batch = look_alikes.until_its_run(night, role, HOUR, 14)
    faults.cancel_and_rerun(batch, batch.at + minutes(9), batch.begin(batch.at))
    look_alikes.let_sleep(night, "run canceled and rerun by a person", batch.log)


def plant_faults(night: Night) -> None:
    bureau = [
        Role("bureau_scores", "risk", 1, "22:55", tags_on_job=True),
        Role("bureau_addresses", "risk", 2, "23:50"),
        Role("bureau_judgments", "risk", 2, "02:10"),
        Role("bureau_searches", "risk", 1, "03:35"),
    ]
    chain = [Role(f"claims_{step}", "claims-data", 2, "01:45") for step in ("landing", "matching", "reserves")]
    victims = faults.storage_storm(night, "23:18", 165, 31, "02:50", STORAGE)
    deploy = Role("rating_bands", "underwriting", 1, "00:33", tags_on_job=True)
    faults.bad_deploy(night, deploy, "03:50", BAD_CODE, reads=victims[2])
    faults.expired_credential(night, bureau, "04:30", SECRET)
    faults.paused_by_deploy(night, Role("quote_prices", "underwriting", 1, "01:25"), "05:55")
    faults.empty_load(night, Role("direct_debits", "core-data", 1, "03:05", tags_on_job=True), "06:00")
    faults.broken_chain(night, chain, "04:10", BAD_CAST)
    faults.lost_source(night, Role("policy_db", "core-data", 2, "02:37"), "05:45", NO_SLOT)
    faults.crash_loop(night, Role("crash_signals", "telematics", 1, "21:14"), "01:00", 19, NO_DISK)
    faults.failed_then_paused(night, Role("web_leads", "marketing", 2, "21:35", tags_on_job=True), "04:50", NO_MERGE)
    faults.false_mend(night, Role("device_test_drives", "actuarial", 2, "22:20", environment=None), "03:15", BY_ZERO)
    stopped_stream(night, Role("fraud_flags", "claims-data", 1, "03:48"), "06:15")
    revoked_grant(night, Role("box_feed", "telematics", 2, "00:52"), "04:35", REVOKED)


def plant_look_alikes(night: Night) -> None:
    dev = [
        Role("[dev trial] rating_bands", "underwriting", 1, "21:33", "dev", tags_on_job=True),
        Role("[dev trial] web_leads", "marketing", 2, "23:05", "dev"),
    ]
    staging = [
        Role("quote_prices", "underwriting", 1, "02:25", "staging", tags_on_job=True),
        Role("claims_landing", "claims-data", 2, "02:45", "staging"),
    ]
    look_alikes.mended_by_retry(night, Role("reinsurance", "actuarial", 1, "04:01"), 3, NO_NODES)
    look_alikes.failing_copies(night, dev, NO_MODULE)
    look_alikes.failing_copies(night, staging, NO_MERGE)
    look_alikes.dead_staging_gateway(night, Role("broker_db", "marketing", 2, "22:12", "staging"), NO_SLOT)
    look_alikes.month_end(night, Role("earned_premium", "actuarial", 1, "21:50"), 22, 115, 120)
    look_alikes.full_refresh(night, Role("driver_history", "risk", 2, "00:20", tags_on_job=True), 190)
    look_alikes.slow_but_reporting(night, Role("damage_photos", "claims-data", 1, "22:45"), 50)
    look_alikes.failed_checks(night, Role("postcode_zones", "core-data", 1, "21:10"), ASSERTION, BAD_CODE)
    look_alikes.often_empty(night, Role("large_losses", "claims-data", 1, "04:20"))
    look_alikes.rescheduled(night, Role("mail_opens", "marketing", 1, "21:45"))
    look_alikes.deleted(night, Role("old_tariffs", "underwriting", 1, "22:30"))
    look_alikes.restarted_stream(night, Role("quote_requests", "underwriting", 1, "01:04"), NO_NODES)
    look_alikes.long_snapshot(night, Role("broker_db", "marketing", 2, "21:25"), 330)
    canceled_run(night, Role("call_outcomes", "marketing", 1, "02:55"))
