"""A monitor on the wall clock, with what can happen to its builds. Its events lie in the last few hours."""

from datetime import UTC, datetime, timedelta
from itertools import count

from tools.simulator.fleet import Fleet
from tools.simulator.log import Log, minutes

WHOLE = ("+alerts", "alert_history", "int_lakeflow__notifications")
NO_CAPACITY = [("ClusterLaunchException", "No capacity.")]


def now():
    return datetime.now(UTC).replace(tzinfo=None)


class Live:
    def __init__(self, project):
        self.project, self.logs = project, {}
        self.began = now() - timedelta(hours=6)
        self.is_readable = True
        self.succeed("sound", 0)
        project.use({"table": "raw.events"}, as_of=None, sweep_hours=0)

    def log(self, name):
        return self.logs.setdefault(name, Log(name))

    def succeed(self, name, minute):
        """The minutes count from six hours ago."""
        self.log(name).start(self.began + minutes(minute - 1)).state(self.began + minutes(minute), "COMPLETED")

    def fail(self, name, minute, exceptions=None):
        update = self.log(name).start(self.began + minutes(minute - 1))
        update.state(self.began + minutes(minute), "FAILED", exceptions or [(f"{name}Exception", "It broke.")])

    def fall_behind(self, name):
        self.log(name).settings["expected_interval_minutes"] = 60
        self.succeed(name, 60)

    def deliver(self):
        fleet = Fleet(list(self.logs.values()), now())
        fleet.write_settings(self.project.folder / "seeds/pipeline_settings.csv")
        self.project.put_table("events", fleet.events)
        if not self.is_readable:
            self.project.query("drop table raw.events")

    def build(self, *flags, select=WHOLE, hours_off=None, dies=None, check=True):
        """`dies` is given each statement and its number. From the first for which it is true, none is carried out."""
        self.deliver()
        numbers, is_dead = count(), False

        def die(sql):
            nonlocal is_dead
            is_dead = is_dead or (dies and dies(sql, next(numbers)))
            if is_dead:
                raise RuntimeError("The build was killed.")

        self.project.set(as_of=hours_off and (now() + timedelta(hours=hours_off)).isoformat())
        flags = ("--select", *select, "--exclude-resource-type", "test", *flags)
        run = self.project.build(*flags, before_statement=die, check=check and not dies)
        self.project.set(as_of=None)
        return run
