"""However events arrive, and wherever a build dies, the end is the same as one clean load."""

import re
from random import Random

import pytest
from dbt_common.exceptions import DbtRuntimeError

from tests.support.compare import EVERY_MODEL, INCREMENTS, assert_same
from tests.support.project import NOW, DuckProject
from tools.simulator.fleet import simulate
from tools.simulator.log import minutes

WRITES = re.compile(
    r"\b(insert into|insert overwrite|merge into|delete from|drop table if exists|alter table"
    r"|create (?:or replace )?(?:temp )?table(?: if not exists)?)\s+(\S+)"
)
# On Spark, builds before the last stop at the models that keep state: the others are replaced whole.
STATEFUL = [f"+{model}" for model in INCREMENTS]


def clean_load(folder, fleet, events):
    project = DuckProject(folder / "clean")
    fleet.write_settings(project.folder / "seeds/pipeline_settings.csv")
    project.use({"files": project.put_file("all.jsonl", events)}).build()
    return project


class Saboteur:
    """Fails each writing statement the first time that it is tried."""

    def __init__(self):
        self.failed = set()

    def __call__(self, sql):
        if write := WRITES.search(sql):
            # Each build names its own scratch table, and DuckDB swaps a table in with two renames.
            name = (write[1], re.sub(r"__inbox_\w+", "__inbox", write[2]))
            if name not in self.failed:
                self.failed.add(name)
                raise DbtRuntimeError("The build was killed here.")


def killing_at(model):
    def kill(sql):
        if (write := WRITES.search(sql)) and model in write[2]:
            raise DbtRuntimeError("The build was killed here.")

    return kill


def run_through_every_fault(project, *selection):
    """Builds again and again, each time from where the last one died. Gives the tables whose write was failed."""
    saboteur = Saboteur()
    while True:
        faults = len(saboteur.failed)
        run = project.dbt("run", "--select", *selection, check=False, before_statement=saboteur)
        if run.success:
            return " ".join(table for _, table in saboteur.failed)
        assert len(saboteur.failed) > faults, run.output
        selection = [name for name, status in run.statuses.items() if status != "success"]


def test_c9_a_build_killed_at_each_write_in_turn_ends_like_a_clean_one(project, tmp_path):
    fleet = simulate(seed=5, pipelines=8, gateways=1, hours=4)
    events = Random(5).sample(fleet.events, len(fleet.events))
    fleet.write_settings(project.folder / "seeds/pipeline_settings.csv")
    project.use({"files": f"{project.data}/*.jsonl"}).dbt("seed")
    for part, selection in enumerate([STATEFUL if project.target == "spark" else ["fqn:*"], ["fqn:*"]]):
        project.put_file(f"{part}.jsonl", [*events[part::2], {"id": f"bad {part}"}])
        failed = run_through_every_fault(project, *selection)
        assert [
            name for name in ("event_archive", "__rejects", "__collection_state", *INCREMENTS) if name not in failed
        ] == []
    assert len(project.rows("rejected_events")) == 2
    assert_same(project, clean_load(tmp_path, fleet, events), EVERY_MODEL)


@pytest.mark.parametrize(
    ("project", "seed"),
    [("duckdb", 1), ("duckdb", 2), ("duckdb", 3), pytest.param("spark", 4, marks=pytest.mark.spark)],
    indirect=["project"],
)
def test_random_deliveries_end_like_one_clean_load(project, tmp_path, seed):
    rng = Random(seed)
    fleet = simulate(seed, hours=10)
    fleet.write_settings(project.folder / "seeds/pipeline_settings.csv")
    waiting = rng.sample(fleet.events, len(fleet.events))
    held = {"a": [waiting[0]], "b": [waiting[0]], "c": [waiting[0]], "files": []}
    files = {"files": f"{project.data}/*.jsonl"}
    steps, selection = (2, STATEFUL) if project.target == "spark" else (4, ["fqn:*"])
    dying_step = rng.randrange(1, steps)

    def deliver(events, step):
        for event in events:
            for name in rng.sample(sorted(held), rng.choice([1, 1, 2])):
                held[name].append(event)
        project.put_file(f"{step}.jsonl", held["files"][-len(events) :])
        return [{"table": project.put_table(name, held[name])} for name in "abc"]

    project.use(files).dbt("seed")
    for step in range(steps):
        tables = deliver(waiting[step :: steps + 1] + rng.sample(waiting, 50), step)
        project.query(f"drop table if exists {project.raw}.{rng.choice('abcxy')}")
        project.use(files, *rng.sample(tables, rng.randint(1, 3)), sweep_hours=rng.choice([0, 24]))
        dies = step == dying_step or rng.random() < 0.4
        doomed = rng.choice([*INCREMENTS, "int_lakeflow__collection_state"]) if dies else "no model"
        run = project.dbt("run", "--select", *selection, check=False, before_statement=killing_at(doomed))
        assert (run.success, "killed here" in run.output) == (not dies, dies), run.output
    project.use(files, *deliver(waiting[steps :: steps + 1], "last"), sweep_hours=0, audit=True)
    project.dbt("run" if project.target == "spark" else "build")
    assert_same(project, clean_load(tmp_path, fleet, fleet.events), EVERY_MODEL)


@pytest.mark.parametrize(
    ("project", "seed"),
    [("duckdb", 7), ("duckdb", 8), pytest.param("spark", 9, marks=pytest.mark.spark)],
    indirect=["project"],
)
def test_deliveries_on_a_schedule_end_like_one_clean_load(project, tmp_path, seed):
    """Most events come in order, so that old updates settle and are skipped. A few come hours late."""
    rng = Random(seed)
    fleet = simulate(seed, hours=16)
    fleet.write_settings(project.folder / "seeds/pipeline_settings.csv")
    project.use({"files": f"{project.data}/*.jsonl"}).dbt("seed")
    steps, selection = (2, STATEFUL) if project.target == "spark" else (5, ["fqn:*"])
    dying_step = rng.randrange(1, steps)
    waiting = fleet.events
    for step, before_now in enumerate(sorted(rng.sample(range(30, 360), steps), reverse=True)):
        clock = (NOW - minutes(before_now)).isoformat()
        due = [event for event in waiting if event["timestamp"] < clock]
        late = rng.sample(due, min(6, len(due)))
        project.put_file(f"{step}.jsonl", [event for event in due if event not in late])
        waiting = late + [event for event in waiting if event["timestamp"] >= clock]
        doomed = rng.choice(["update_history", "flow_totals"]) if step == dying_step else "no model"
        project.set(as_of=clock)
        run = project.dbt("run", "--select", *selection, check=False, before_statement=killing_at(doomed))
        assert (run.success, "killed here" in run.output) == (step != dying_step, step == dying_step), run.output
    project.put_file("last.jsonl", waiting)
    project.set(as_of=NOW.isoformat()).dbt("run")
    assert len({row["revised_at"] for row in project.rows("int_lakeflow__update_history")}) > 1
    assert_same(project, clean_load(tmp_path, fleet, fleet.events), EVERY_MODEL)
