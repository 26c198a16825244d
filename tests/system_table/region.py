"""One simulated region, in which each case is a pipeline. It has several feeds, so that one build judges them all."""

from datetime import timedelta

from tests.cases.stories import ago, bare_runs, fail, running, succeed
from tests.support.project import NOW, at
from tools.simulator.account import Account, cron
from tools.simulator.log import Log, gateway_flows, minutes

ACCOUNT = Account()
# Each feed's pipelines, and the time up to which its events have arrived.
FEEDS = {
    "lagging": ([], ago(minutes=5)),
    "stopped": ([], at("09:15")),
    "stopped_batches": ([], at("08:30")),
    "paused_briefly": ([], ago(minutes=20)),
    "quiet": ([], NOW),
    "lone_gateway": ([], NOW),
}
EVERY_MINUTE = {"pipelines.gateway.progressEventEmitFrequencySeconds": "60"}
DAILY = cron("0 0 6 * * ?")


def pipeline(name, feed="lagging", *, workspace="4100000001", tags=None, **options):
    log = Log(name, key=workspace + options.pop("key", ""), **options)
    ACCOUNT.workspaces[log.id] = workspace
    ACCOUNT.change_pipeline(log, tags=tags)
    FEEDS[feed][0].append(log)
    return log


def gateway(name, feed, start, end=NOW, every=1, configuration=EVERY_MINUTE):
    log = pipeline(name, feed, kind="INGESTION_GATEWAY", configuration=configuration)
    update = log.start(start).state(start, "RUNNING")
    for beat in range(int((end - start) / minutes(every)) + 1):
        update.heartbeat(start + minutes(beat * every), gateway_flows("main.shop.orders")[1])
    return log


def run_by_job(name, trigger, starts, **options):
    log = pipeline(name, **options)
    bare_runs(log, starts)
    ACCOUNT.change_job(name, trigger)
    ACCOUNT.credit_job(name, log)
    return log


def mornings(time="06:00", last=1, count=3):
    return [at(time) - timedelta(days=back) for back in reversed(range(last, last + count))]


# The feed
sound_gateway = gateway("sound_gateway", "lagging", at("11:00"))
dead_gateway = gateway("dead_gateway", "lagging", at("11:00"), at("11:40"))
# It has sent heartbeats every minute, and is now set to send one an hour.
slowed_gateway = gateway("slowed_gateway", "lagging", at("11:00"), at("11:20"))
ACCOUNT.change_pipeline(slowed_gateway, at("11:20"), configuration=dict.fromkeys(EVERY_MINUTE, "3600"))
just_failed = pipeline("just_failed")
fail(just_failed, ago(minutes=7))

cut_off_gateways = [gateway(f"cut_off_{index}", "stopped", at("08:30")) for index in range(5)]
cut_off_batches = [pipeline(f"hourly_{index}", "stopped") for index in range(40)]
batches_alone = [pipeline(f"alone_{index}", "stopped_batches") for index in range(3)]
for each in cut_off_batches + batches_alone:
    each.settings["expected_interval_minutes"] = 60
    bare_runs(each, [ago(hours=back) for back in range(14 if each in batches_alone else 4, 0, -1)])
failed_before = pipeline("failed_before", "stopped")
fail(failed_before, at("08:00"))
down_before = gateway("down_before", "stopped", at("08:30"), at("08:50"))
briefly_cut_off = [gateway(f"briefly_{index}", "paused_briefly", at("11:20")) for index in range(2)]

nightly, missed_night = (pipeline(name, "quiet") for name in ("nightly", "missed_night"))
bare_runs(nightly, mornings("02:00", last=0))
bare_runs(missed_night, mornings("03:00"))
missed_night.settings["schedule"] = "0 3 * * *"
lone_gateway = gateway("lone_gateway", "lone_gateway", ago(hours=14), at("10:00"), every=5, configuration=None)
bare_runs(pipeline("beside_the_gateway", "lone_gateway"), mornings(last=0))

# Its own log is a source too, and shows that it died six minutes ago.
also_published = gateway("also_published", "lagging", at("11:30"), ago(minutes=6))

# The inventory
deleted, to_be_deleted, long_dead = (
    pipeline(name, tags={"tier": "1"}) for name in ("deleted", "to_be_deleted", "long_dead")
)
for each in (deleted, to_be_deleted):
    fail(each, at("08:00"))
fail(long_dead, ago(days=45))
ACCOUNT.change_pipeline(deleted, at("09:00"), deleted=True)
ACCOUNT.change_pipeline(to_be_deleted, at("13:00"), deleted=True)
original, deleted_copy = pipeline("copied"), pipeline("copied", key="copy")
fail(original, at("06:00"))
succeed(deleted_copy, at("07:00"))
ACCOUNT.change_pipeline(deleted_copy, at("08:00"), deleted=True)

stopped_stream = pipeline("stopped_stream", continuous=True, configuration={"password": "hunter2"})
running(stopped_stream, at("08:00")).state(at("10:00"), "CANCELED")
in_development = pipeline("in_development", development=True)
fail(in_development, at("10:00"), "API_CALL")
renamed = pipeline("first_name", tags={"owner": "nobody"})
fail(renamed, at("10:00"))
ACCOUNT.change_pipeline(renamed, at("09:00"), name="it's {{ new }}", tags={"Owner": "o'neil", "tier": "2"})
owned_in_settings = pipeline("owned_in_settings", tags={"owner": "tagged", "tier": "3"})
owned_in_settings.settings["owner"] = "set"
succeed(owned_in_settings, at("10:00"))

ORDERS = [
    pipeline("orders", workspace=workspace) for workspace in ("4100000001", "4100000002", "4100000003", "4100000004")
]
for hour, each in enumerate(ORDERS):
    fail(each, ago(hours=8 - hour))
# The inventory lags, and does not list this one yet.
unlisted = pipeline("unlisted", workspace="4100000002")
ACCOUNT.tables["pipelines"].pop()
succeed(unlisted, at("11:30"))
ACCOUNT.tables["workspaces"] += [
    {"workspace_id": "4100000001", "workspace_url": "https://one.example.com/"},
    {"workspace_id": "4100000002", "workspace_url": "https://outranked.example.com"},
]
WORKSPACE_ROWS = [
    {"pipeline_name": "orders", "owner": "anywhere"},
    {"pipeline_name": "orders", "workspace_id": "4100000002", "owner": "second"},
    {"pipeline_name": "orders", "workspace_id": "4100000004", "muted_until": "2026-04-01"},
    {"pipeline_name": "orders", "workspace_id": "4100000009", "expected_interval_minutes": 60},
    {"pipeline_name": "*", "workspace_id": "4100000003", "tier": "9"},
]

# Jobs
on_time = run_by_job("on_time", DAILY, mornings(last=0))
missed = run_by_job("missed", cron("0 0 7 * * ?", "Europe/Berlin"), mornings())
ACCOUNT.change_job("missed", cron("0 0 7 * * ?", "Europe/Berlin"), at("11:00"))
ACCOUNT.change_job("missed", None, at("11:30"), workspace_id="4100000002")
paused, job_deleted, resumed, rescheduled, promised = (
    run_by_job(name, DAILY, mornings()) for name in ("paused", "job_deleted", "resumed", "rescheduled", "promised")
)
ACCOUNT.change_job("paused", DAILY, at("01:00"), paused=True)
ACCOUNT.change_job("job_deleted", DAILY, at("01:00"), deleted=True)
ACCOUNT.change_job("resumed", DAILY, at("01:00"), paused=True)
ACCOUNT.change_job("resumed", DAILY, at("09:00"))
ACCOUNT.change_job("rescheduled", cron("0 0 * * * ?"), at("11:10"))
promised.settings["expected_interval_minutes"] = 2880
unknown_trigger = run_by_job("unknown_trigger", None, mornings(last=5, count=6))
unreadable_cron = run_by_job("unreadable_cron", cron("0 0 25 * * ?"), mornings())
periodic = run_by_job("periodic", {"periodic": {"interval": 2, "units": "HOURS"}}, [at("06:00"), at("08:00")])
monthly = run_by_job("monthly", cron("0 0 6 11 1,3 ?"), [at("06:00") - timedelta(days=60)])
abandoned = run_by_job("abandoned", DAILY, mornings(last=50))
beyond_the_timeline = run_by_job("beyond_the_timeline", DAILY, mornings(last=100))
# Both are due at 10:00. Earlier tasks take two hours in the one, and twenty minutes in the other.
behind_other_tasks = run_by_job("behind_other_tasks", cron("0 0 10 * * ?"), mornings("12:00"))
later_than_usual = run_by_job("later_than_usual", cron("0 0 10 * * ?"), mornings("10:20"))
on_some_runs = run_by_job("on_some_runs", cron("0 0 * * * ?"), mornings(last=0))

two_jobs = run_by_job("two_jobs", cron("0 0 * * * ?"), [at("05:00"), at("06:00"), at("07:00"), at("08:00")])
ACCOUNT.change_job("the_rarer", DAILY)
ACCOUNT.credit_job("the_rarer", two_jobs, slice(1, 2))
moved = run_by_job("moved", cron("0 0 * * * ?"), [at("05:00"), at("06:00"), at("07:00")])
bare_runs(moved, [at("09:00")])
ACCOUNT.change_job("moved", cron("0 0 * * * ?"), at("07:30"))
ACCOUNT.change_job("moved_to", cron("0 0 9 * * ?"), at("07:30"))
ACCOUNT.credit_job("moved_to", moved, slice(3, None))

under_continuous_job, stopped_under_continuous_job = (pipeline(name) for name in ("kept_running", "not_restarted"))
running(under_continuous_job, at("02:00"))
running(stopped_under_continuous_job, at("08:00")).state(at("10:00"), "CANCELED")
for each in (under_continuous_job, stopped_under_continuous_job):
    ACCOUNT.change_job(each.name, {"continuous": {"enabled": True}})
    ACCOUNT.credit_job(each.name, each)
looped = run_by_job("looped", {"continuous": {"enabled": True}}, [at("11:00"), at("11:15")])

# A var's other value, a feed with some of its pipelines, and their alerts before and after.
FEED_THRESHOLDS = {
    "feed_lag_minutes": (0, "lagging", [sound_gateway], [], ["gateway_down"]),
    "feed_gap_minutes": (30, "stopped_batches", batches_alone, ["source_late"], ["overdue"] * 3),
    "feed_late_minutes": (15, "paused_briefly", briefly_cut_off, [], ["source_late"]),
}
