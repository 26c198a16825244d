"""The region's bad night: who is woken, and for which of several faults. The clock stands at 11:50."""

from datetime import timedelta

from tests.cases.stories import BRONZE, GOLD, ago, bare_runs, fail, running, succeed
from tests.support.project import NOW, at
from tests.system_table.region import ACCOUNT, DAILY, mornings, pipeline, run_by_job
from tools.simulator.account import cron
from tools.simulator.log import Flow, gateway_flows, minutes

HOURLY = cron("0 0 * * * ?")
TOP = {"tier": "1"}


def broken(name, start=None, error=None, **options):
    """By default it fails for a reason that is its own, and no other's."""
    log = pipeline(name, **options)
    own = [("KeyError", "".join(reversed(name)))]
    fail(log, start or at("07:00"), exceptions=error or own)
    return log


def in_job(job, *logs, trigger=None, **columns):
    ACCOUNT.change_job(job, trigger, **columns)
    for log in logs:
        ACCOUNT.credit_job(job, log)


def every(step, first, last):
    return [first + minutes(step * count) for count in range((last - first) // minutes(step) + 1)]


def toil(log, start, cause="JOB_TASK", rows=None, **flags):
    update = running(log, start, cause, **flags)
    for moment in every(5, start + minutes(5), NOW):
        update.progress(moment, GOLD, rows=rows)
    return log


# Urgency
developers_copy = broken("[dev x] orders", development=True, tags={**TOP, "env": "prod"})
named_like_a_copy = broken("[dev y] orders", tags=TOP)
in_staging = broken("in_staging", tags={**TOP, "ENV": " Staging "})
unplaced, untagged = broken("unplaced", tags={"environment": "preprod"}), broken("test_results")
set_to_production = broken("set_to_production", tags={"env": "qa"})
set_to_production.settings["environment"] = "prod"
of_a_ticket_tier = broken("of_a_ticket_tier", tags={"tier": "Bronze"})
late_in_staging = run_by_job("late_in_staging", DAILY, mornings(), tags={"env": "uat"})
tagged_by_job, tagged_twice = broken("tagged_by_job"), broken("tagged_twice", tags={"team": "own", "owner": " "})
in_job("tagging", tagged_by_job, tagged_twice, tags={"TEAM": "jobs", "tier": "2", "env": "dev"})
in_job("untagged", tagged_twice)

# Pauses
PAUSED_AT = ago(hours=17, minutes=30)
paused_top, paused_lesser = (
    run_by_job(name, HOURLY, every(60, ago(hours=24), ago(hours=18)), tags={"tier": tier})
    for name, tier in (("paused_top", "1"), ("paused_lesser", "2"))
)
paused_in_time = run_by_job("paused_in_time", DAILY, mornings(last=0), tags=TOP)
run_from_outside = run_by_job("run_from_outside", HOURLY, mornings(last=0, count=4), tags=TOP)
PAUSED_TOGETHER = [pipeline(f"paused_together_{number}", tags=TOP) for number in range(3)]
for each in PAUSED_TOGETHER:
    bare_runs(each, mornings())
in_job("paused_together", *PAUSED_TOGETHER, trigger=DAILY)
for job, trigger, moment in [
    *((name, HOURLY, PAUSED_AT) for name in ("paused_top", "paused_lesser")),
    ("paused_in_time", DAILY, at("08:00")),
    ("run_from_outside", HOURLY, ago(days=5)),
    ("paused_together", DAILY, PAUSED_AT),
]:
    ACCOUNT.change_job(job, trigger, moment, paused=True)
top_without_a_promise = pipeline("top_without_a_promise", tags=TOP)
bare_runs(top_without_a_promise, mornings(last=5, count=6))


# Loads
def loads(name, counts, **options):
    """A daily load up to today's, with these rows. Its view is refreshed whatever came."""
    log, view = pipeline(name, **options), Flow("view", "main.shop.view", "batch")
    for start, count in zip(mornings(last=0, count=len(counts)), counts, strict=True):
        update = running(log, start, flows=[BRONZE, view])
        update.progress(start + minutes(5), BRONZE, "COMPLETED", rows={"output": count})
        update.progress(start + minutes(6), view, "COMPLETED", rows={"output": 30})
        update.state(start + minutes(7), "COMPLETED")
    return log


empty_top = loads("empty_top", [900] * 28 + [0], tags=TOP)
empty_lesser = loads("empty_lesser", [900] * 28 + [0], tags={"tier": "2"})
empty_at_times = loads("empty_at_times", [900, 900, 0] * 5, tags=TOP)
run_twice = loads("run_twice", [900] * 10, tags=TOP)
rerun = running(run_twice, at("07:00"))
rerun.progress(at("07:01"), BRONZE, "COMPLETED", rows={"output": 0})
rerun.state(at("07:02"), "COMPLETED")


# One error
def expired(name, hours_ago, owner="growth", tier=None):
    error = f"Connection to https://crm.example.com/{name[::-1]} by '{name}': the token has expired (88{hours_ago}41)."
    tags = {key: value for key, value in {"owner": owner, "tier": tier}.items() if value}
    return broken(name, ago(hours=hours_ago), [("ConnectionException", error)], tags=tags)


TOKEN = [expired(name, hours) for name, hours in (("leads", 40), ("deals", 36), ("calls", 29))]
a_day_later = expired("a_day_later", 27)
of_another_owner = expired("of_another_owner", 38, "sales")
UNOWNED = [expired("unowned_a", 34, None), expired("unowned_b", 32, None)]
lower_first, higher_later = expired("lower_first", 25, "risk", "3"), expired("higher_later", 22, "risk", "1")


def second_retry(name, error):
    log = broken(name, at("11:35"), error)
    fail(log, at("11:40"), "RETRY_ON_FAILURE", exceptions=error)
    running(log, at("11:45"), "RETRY_ON_FAILURE")
    return log


passing_error = second_retry("passing_error", [("SocketTimeoutException", "No answer.")])
lasting_error = second_retry("lasting_error", [("NameError", "No such name.")])

# Storms
STORAGE = [
    ("AbfsRestOperationException", "Status 503 from https://{}.example.com/landing."),
    ("IOException", "Could not list the files of account {}."),
    ("SocketTimeoutException", "Writing the checkpoint to {} timed out."),
]


def struck(name, number, start, **tags):
    owner = f"team_{'abcdef'[number % 6]}"
    kind, text = STORAGE[number % 5 % 3]
    return broken(f"{name}_{number:02}", start, [(kind, text.format(owner))], tags={"owner": owner, **tags})


STORM = [struck("storm", number, at("09:40") + minutes(5 * number), tier="12"[number % 2]) for number in range(25)]
staging_in_the_storm = struck("staging_in_the_storm", 1, at("10:30"), env="stg")
syntax_in_the_storm = broken(
    "syntax_in_the_storm",
    at("10:30"),
    [("ParseException", "[PARSE_SYNTAX_ERROR]")],
    tags={"owner": "team_a"},
)
revoked_in_the_storm = broken("revoked", at("10:40"), [("SecurityException", "No grant.")], tags={"owner": "team_a"})
older_than_the_storm = [expired(name, hours, "legal") for name, hours in (("contracts", 8), ("filings", 1))]

PAST = at("02:00") - timedelta(days=3)
*MENDED, awaits_rerun, failed_again = (struck("past", number, PAST + minutes(8 * number)) for number in range(7))
top_unmended = struck("past", 7, PAST + minutes(20), **TOP)
# It is the first to fail in two hours, but the others still do.
joined_late = struck("past", 8, PAST + minutes(170))
for each in MENDED:
    for later in (90, 150):
        fail(each, PAST + minutes(later), exceptions=[STORAGE[1]])
    succeed(each, PAST + minutes(210))
fail(failed_again, PAST + minutes(300), exceptions=[STORAGE[1]])


# Waits
def three_tasks(job, mended_at=None, silver_at=None):
    """Due at 06:00, they take 10, 60 and 10 minutes. Nothing but their job says that they belong together."""
    logs = bronze, silver, gold = [pipeline(f"{job}_{layer}") for layer in ("bronze", "silver", "gold")]
    for log, start, length in ((bronze, "06:00", 10), (silver, "06:10", 60), (gold, "07:10", 10)):
        bare_runs(log, mornings(start), length=length)
    fail(bronze, at("06:00"), exceptions=[("KeyError", job)])
    if mended_at:
        succeed(bronze, at(mended_at))
    if silver_at:
        running(silver, at(silver_at))
    in_job(job, *logs, trigger=DAILY)
    return logs


BLOCKED = three_tasks("blocked")
CATCHING_UP = three_tasks("catching", "10:50", "11:00")
LEFT_BEHIND = three_tasks("left", "07:00")
# These two run side by side, and one has been failing since before their job stopped.
beside_a_failure, failed_beside_it = pipeline("beside_a_failure"), broken("failed_beside_it", mornings()[-1])
bare_runs(beside_a_failure, mornings())
in_job("side_by_side", beside_a_failure, failed_beside_it, trigger=DAILY)

# Work under way
refreshed_by_hand = run_by_job("refreshed_by_hand", HOURLY, every(60, at("01:00"), at("07:00")), tags=TOP)
toil(refreshed_by_hand, at("07:30"), "USER_ACTION", {"output": 5000}, full_refresh=True)
slow_and_hourly = toil(run_by_job("slow_and_hourly", HOURLY, every(60, at("01:00"), at("07:00"))), at("08:00"))
idle_source = run_by_job("idle_source", cron("0 50 9 * * ?"), [])
month_end, past_the_longest = (run_by_job(name, cron("0 45 9 * * ?"), []) for name in ("month_end", "beyond"))
for each, time, longest in (
    (idle_source, "09:50", 30),
    (month_end, "09:45", 140),
    (past_the_longest, "09:45", 100),
):
    bare_runs(each, mornings(time, last=31, count=1), length=longest)
    bare_runs(each, mornings(time, count=30), length=30)
    ACCOUNT.credit_job(each.name, each)
toil(idle_source, at("09:50"))
for each in (month_end, past_the_longest):
    running(each, at("09:45"))
failed_by_hand_then_silent = run_by_job("failed_by_hand_then_silent", DAILY, mornings())
fail(failed_by_hand_then_silent, at("05:00"), "USER_ACTION", exceptions=[("KeyError", "No such key as sku.")])


# Gateways
def connector(name, reports_until, failures=None, workspace="4100000001", key=""):
    """A gateway whose tables report until their times and may fail then, and the ingestion pipeline behind it."""
    log = pipeline(name, kind="INGESTION_GATEWAY", workspace=workspace)
    update = log.start(at("01:00")).state(at("01:00"), "RUNNING")
    for table, until in reports_until.items():
        flow = gateway_flows(f"main.erp.{table}")[1]
        for moment in every(5, until - minutes(60), until):
            update.heartbeat(moment, flow, 1)
        if table in (failures or {}):
            update.progress(until, flow, "FAILED", exceptions=[("ExtractorException", failures[table])])
    ingestion = pipeline(f"{name}_ingestion{key}", kind="MANAGED_INGESTION", workspace=workspace)
    ingestion.settings["paired_gateway"] = name
    bare_runs(ingestion, [at("00:30")])
    return log, ingestion


TABLES = ("items", "orders", "parts")
lost_gateway, starved = connector(
    "lost",
    {table: at("03:00") + minutes(10 * number) for number, table in enumerate(TABLES)},
    {table: f"Cannot read [dbo].[{table.upper()}]: the login was refused." for table in TABLES},
)
bare_runs(starved, [at("10:00"), at("11:00")])
died_later, _ = connector("died_later", {"items": at("05:00"), "orders": at("09:00")}, {"items": "Its key is gone."})
two_errors, _ = connector(
    "two_errors",
    {"items": at("07:00"), "orders": at("07:00"), "parts": NOW},
    {"items": "Its key is gone.", "orders": "Capture is off."},
)
one_table_in_the_storm, _ = connector("one_table", {"items": at("10:30"), "orders": NOW}, {"items": "It has no key."})
skipping, waiting = connector("skipping", {"items": at("08:30"), "orders": NOW}, {"items": "It needs a full refresh."})
bare_runs(waiting, [at("07:00"), at("08:00")])
running(waiting, at("09:00"))

NAMESAKES = [
    connector("namesake", {"orders": until}, workspace=workspace, key=f"_{workspace[-1]}")
    for workspace, until in (("4100000001", at("10:00")), ("4100000002", NOW))
]
for _, each in NAMESAKES:
    each.settings["max_lag_seconds"] = 1800
    succeed(each, at("09:20"), flows=[Flow("orders", "main.erp.orders")])
