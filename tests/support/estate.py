"""One build for many small cases, since a build on Spark takes a minute. Each case is a pipeline of its own."""

import json
from functools import cache

from tests.support.shared import SHARED
from tools.simulator.log import Log

SCENARIOS = []


def scenario(story=None, **config):
    """Runs the function on a new Log named after it, and leaves that Log in its place."""

    def register(function):
        log = Log(function.__name__, **config)
        log.made = function(log)
        SCENARIOS.append(log)
        return log

    return register(story) if story else register


def captured_logs():
    """The real logs by file name; none where the folder is absent."""
    paths = sorted(SHARED.glob("captured/*.jsonl"))
    return {path.name: [json.loads(line) for line in path.read_text().splitlines()] for path in paths}


class Estate:
    def __init__(self, project, last_run):
        self.project = project
        self.last_run = last_run
        self.table = cache(project.rows)

    def rows(self, model, log=None, **equal_to):
        wanted = equal_to | ({"pipeline_id": log.id} if log else {})
        return [row for row in self.table(model) if wanted.items() <= row.items()]

    def pick(self, model, log, columns, **equal_to):
        """The named columns of the matching rows, sorted. One column gives plain values."""
        names = columns.split()
        picked = [tuple(row[name] for name in names) for row in self.rows(model, log, **equal_to)]
        return sorted((values[0] if len(names) == 1 else values for values in picked), key=str)

    def one(self, model, log, columns, **equal_to):
        (values,) = self.pick(model, log, columns, **equal_to)
        return values

    def alerts(self, log):
        return self.pick("alerts", log, "rule severity")
