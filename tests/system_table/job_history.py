"""Jobs whose triggers changed, as more cases of the simulated region. A run of 10 minutes has a grace of 30."""

from datetime import date, timedelta

from tests.cases.stories import bare_runs, running
from tests.support.project import NOW, at
from tests.system_table.region import ACCOUNT, DAILY, FEEDS, pipeline, run_by_job
from tools.simulator.account import cron

FEED = "job_history"
FEEDS[FEED] = ([], NOW)
HOURLY = cron("0 0 * * * ?")


def march(day, time):
    return at(time, date(2026, 3, day))


def each_day(first, last, time):
    return [march(day, time) for day in range(first, last + 1)]


def every(hours, first, last):
    step = timedelta(hours=hours)
    return [first + step * count for count in range((last - first) // step + 1)]


def period(hours):
    return {"periodic": {"interval": hours, "units": "HOURS"}}


def job(name, trigger, starts):
    return run_by_job(name, trigger, starts, feed=FEED)


still_paused = job("still_paused", HOURLY, every(1, march(9, "00:00"), march(11, "18:00")))
ACCOUNT.change_job("still_paused", HOURLY, march(11, "18:50"), paused=True)
ACCOUNT.change_job("still_paused", HOURLY, at("08:15"), paused=True)

was_paused = job(
    "was_paused", HOURLY, every(1, march(9, "00:00"), march(10, "14:00")) + every(1, march(11, "08:00"), at("11:00"))
)
ACCOUNT.change_job("was_paused", HOURLY, march(10, "14:20"), paused=True)
ACCOUNT.change_job("was_paused", HOURLY, march(11, "07:20"))

taken_over = job("taken_over", DAILY, [*each_day(6, 7, "06:00"), march(9, "15:00"), march(11, "15:00")])
ACCOUNT.change_job("taken_over", DAILY, march(7, "12:00"), paused=True)

now_daily = job("now_daily", HOURLY, [*every(1, march(9, "00:00"), march(10, "12:00")), march(10, "18:00")])
ACCOUNT.change_job("now_daily", cron("0 0 18 * * ?"), march(10, "12:20"))

other_zone = job("other_zone", DAILY, each_day(8, 10, "06:00") + each_day(10, 12, "10:00"))
ACCOUNT.change_job("other_zone", cron("0 0 6 * * ?", "America/New_York"), march(10, "08:00"))

longer_period = job(
    "longer_period",
    period(6),
    every(6, march(9, "00:00"), march(9, "06:00"))
    + every(6, march(9, "18:00"), march(10, "12:00"))
    + every(12, march(11, "01:00"), at("01:00")),
)
ACCOUNT.change_job("longer_period", period(12), march(10, "13:00"))

# Earlier tasks took two hours, until it was put first and the job moved to 08:00.
now_first = job("now_first", cron("0 0 2 * * ?"), each_day(6, 9, "04:00") + each_day(10, 12, "08:00"))
ACCOUNT.change_job("now_first", cron("0 0 8 * * ?"), march(9, "15:00"))

other_job = job("other_job", DAILY, each_day(7, 9, "06:00"))
bare_runs(other_job, each_day(10, 12, "09:00"))
ACCOUNT.change_job("other_job", DAILY, march(9, "15:00"))
ACCOUNT.change_job("its_new_job", cron("0 0 9 * * ?"))
ACCOUNT.change_job("its_new_job", cron("0 0 9 * * ?"), march(9, "15:00"))
ACCOUNT.credit_job("its_new_job", other_job, slice(3, None))

joined_a_job = pipeline("joined_a_job", FEED)
bare_runs(joined_a_job, [march(9, "10:00")], "USER_ACTION")
bare_runs(joined_a_job, each_day(11, 12, "06:00"))
ACCOUNT.change_job("old_job", DAILY)
ACCOUNT.change_job("old_job", DAILY, march(10, "12:00"))
ACCOUNT.credit_job("old_job", joined_a_job, slice(1, None))

lost_its_job = job("lost_its_job", DAILY, each_day(8, 9, "06:00"))
ACCOUNT.change_job("lost_its_job", DAILY, march(10, "09:00"), deleted=True)

now_continuous = job("now_continuous", DAILY, each_day(8, 10, "06:00"))
running(now_continuous, march(10, "12:01"))
ACCOUNT.change_job("now_continuous", {"continuous": {"enabled": True}}, march(10, "12:00"))
ACCOUNT.credit_job("now_continuous", now_continuous, slice(3, None))

several_triggers, paused_trigger = (job(name, DAILY, each_day(9, 11, "06:00")) for name in ("several", "its_trigger"))
ACCOUNT.change_job(
    "several", None, march(10, "12:00"), trigger_type="MULTIPLE", triggers=[HOURLY | {"paused": True}, {}, DAILY]
)
ACCOUNT.change_job("its_trigger", DAILY | {"paused": True}, at("01:00"), paused=None)
