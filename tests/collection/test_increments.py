"""However events arrive, and wherever a build dies, the end is the same as one clean load."""

import re
from random import Random

import pytest
from dbt_common.exceptions import DbtRuntimeError

from tests.support.compare import EVERY_MODEL, INCREMENTS, assert_same
from tests.support.project import INCREMENTAL, NOW, DuckProject
from tools.simulator.fleet import simulate
from tools.simulator.log import minutes

WRITES = re.compile(
    r"\b(insert into|insert overwrite|merge into|delete from|drop table if exists|alter table"
    r"|create\s+(?:or replace\s+)?(?:temp\s+)?table(?: if not exists)?)\s+(?:table\s+)?(\S+)",
    re.IGNORECASE,
)
# Every other model is made afresh from these and the state of collection, so only the first test compares them all.
STATEFUL_MODELS = ["event_archive", *INCREMENTS]


def clean_load(folder, events, *command):
    project = DuckProject(folder / "clean")
    project.use({"files": project.put_file("all.jsonl", events)}).dbt(*command)
    return project


class Saboteur:
    """Fails each writing statement the first time that it is tried."""

    def __init__(self):
        self.failed = set()

    def __call__(self, sql):
        # dbt's own scratch tables count once they are renamed.
        if (write := WRITES.search(sql)) and not (write[1].startswith("create") and "__dbt_tmp" in write[2]):
            name = (write[1], write[2])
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
        run = project.run(*selection, check=False, before_statement=saboteur)
        if run.success:
            return " ".join(table for _, table in saboteur.failed)
        assert len(saboteur.failed) > faults, run.output
        unfinished = [name for name, status in run.statuses.items() if status != "success"]
        selection = ["+event_archive", *unfinished] if "event_archive" in unfinished else unfinished


def test_a_build_killed_at_each_write_in_turn_loses_nothing(project, tmp_path):
    fleet = simulate(seed=5, pipelines=8, gateways=1, hours=4)
    events = Random(5).sample(fleet.events, len(fleet.events))
    project.use({"files": f"{project.data}/*.jsonl"})
    # Delta replaces a table in one statement, so on Spark a model without state has nothing to get wrong.
    last, compared = (INCREMENTAL[-1], STATEFUL_MODELS) if project.target == "spark" else ("fqn:*", EVERY_MODEL)
    for part, selection in enumerate([INCREMENTAL[-1], last]):
        project.put_file(f"{part}.jsonl", [*events[part::2], {"id": f"bad {part}"}])
        failed = run_through_every_fault(project, selection)
        assert [name for name in ("__rejects", "__collection_state", *STATEFUL_MODELS) if name not in failed] == []
    assert len(project.rows("int_lakeflow__rejects")) == 2
    assert_same(project, clean_load(tmp_path, events, "run", "--select", last), compared)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_random_deliveries_end_like_one_clean_load(duck, tmp_path, seed):
    rng = Random(seed)
    fleet = simulate(seed, hours=10)
    waiting = rng.sample(fleet.events, len(fleet.events))
    held = {"a": [waiting[0]], "b": [waiting[0]], "c": [waiting[0]], "files": []}
    files = {"files": f"{duck.data}/*.jsonl"}
    steps = 4
    dying_step = rng.randrange(1, steps)

    def deliver(events, step):
        for event in events:
            for name in rng.sample(sorted(held), rng.choice([1, 1, 2])):
                held[name].append(event)
        duck.put_file(f"{step}.jsonl", held["files"][-len(events) :])
        return [{"table": duck.put_table(name, held[name])} for name in "abc"]

    for step in range(steps):
        tables = deliver(waiting[step :: steps + 1] + rng.sample(waiting, 50), step)
        duck.query(f"drop table if exists {duck.raw}.{rng.choice('abcxy')}")
        duck.use(files, *rng.sample(tables, rng.randint(1, 3)), sweep_hours=rng.choice([0, 24]))
        dies = step == dying_step or rng.random() < 0.4
        doomed = rng.choice([*INCREMENTS, "int_lakeflow__collection_state"]) if dies else "no model"
        run = duck.dbt(*INCREMENTAL, check=False, before_statement=killing_at(doomed))
        assert (run.success, "killed here" in run.output) == (not dies, dies), run.output
    duck.use(files, *deliver(waiting[steps :: steps + 1], "last"), sweep_hours=0).dbt(*INCREMENTAL)
    assert_same(duck, clean_load(tmp_path, fleet.events, *INCREMENTAL), STATEFUL_MODELS)


@pytest.mark.parametrize(
    ("project", "seed"),
    [("duckdb", 7), ("duckdb", 8), pytest.param("spark", 9, marks=pytest.mark.spark)],
    indirect=["project"],
)
def test_deliveries_under_a_moving_clock_end_like_one_clean_load(project, tmp_path, seed):
    """Most events come in order. A few come hours late, some before their time, and the clock also goes back."""
    rng = Random(seed)
    fleet = simulate(seed, hours=10)
    project.use({"files": f"{project.data}/*.jsonl"})
    steps = 2 if project.target == "spark" else 4
    dying_step = rng.randrange(1, steps)
    clocks = [NOW - minutes(before) for before in sorted(rng.sample(range(30, 360), steps), reverse=True)]
    waiting = fleet.events
    for step, clock in enumerate(clocks):
        horizon = (clock + minutes(45)).isoformat()
        due = [event for event in waiting if event["timestamp"] < horizon]
        late = rng.sample(due, min(6, len(due)))
        project.put_file(f"{step}.jsonl", [event for event in due if event not in late])
        waiting = late + [event for event in waiting if event["timestamp"] >= horizon]
        doomed = rng.choice(INCREMENTS[1:]) if step == dying_step else "no model"
        run = project.set(as_of=clock.isoformat()).dbt(*INCREMENTAL, check=False, before_statement=killing_at(doomed))
        assert (run.success, "killed here" in run.output) == (step != dying_step, step == dying_step), run.output

    project.put_file("last.jsonl", waiting)
    reference = DuckProject(tmp_path / "clean")
    reference.use({"files": reference.put_file("all.jsonl", fleet.events)})
    final_clock = NOW if seed % 2 == 0 else clocks[0] - minutes(7)
    for each in (project, reference):
        each.set(as_of=final_clock.isoformat()).dbt(*INCREMENTAL)
    assert_same(project, reference, STATEFUL_MODELS)
