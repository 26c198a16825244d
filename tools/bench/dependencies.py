"""What following dependencies costs as a fleet grows, in CPU seconds. Each result is checked against the graph."""

import resource
import shutil
import time
from collections import defaultdict
from datetime import timedelta
from pathlib import Path
from random import Random

import duckdb

from tools.bench.on_duckdb import Monitor
from tools.bench.timing import Timing, compare, middle, show
from tools.simulator.fleet import END, TEAMS, Fleet, write_events
from tools.simulator.log import Event
from tools.simulator.triggered import Triggered

LAYERS = 10
STORIES = {"steady": 94, "failing": 3, "overdue": 3}
BUILDS = 3
IMPACT_MEMORY = "1.5GB"

Graph = dict[str, list[str]]
"""The ids of the pipelines that each one reads."""


def layered_fleet(pipelines: int, inputs: int, hours: int) -> tuple[Fleet, Graph]:
    """Hourly pipelines, each a chain of three tables, whose depends_on names inputs from the two layers above."""
    rng = Random(7)
    width = pipelines // LAYERS
    fleet, graph = Fleet([], END), {}
    for index, story in enumerate(rng.choices(list(STORIES), list(STORIES.values()), k=pipelines)):
        layer = index // width
        log = Triggered(f"layer_{layer}_{index}", rng, story, 60).simulate(END - timedelta(hours=hours), END)
        upstreams = rng.sample(fleet.logs[max(layer - 2, 0) * width : layer * width], inputs) if layer else []
        log.settings.update(owner=rng.choice(TEAMS), depends_on=";".join(upstream.name for upstream in upstreams))
        graph[log.id] = [upstream.id for upstream in upstreams]
        fleet.logs.append(log)
    return fleet, graph


def distances(graph: Graph, limit: int) -> dict[tuple[str, str], int]:
    """The links from a pipeline to each one upstream of it, by the shortest path."""
    found: dict[tuple[str, str], int] = {}
    for start in graph:
        seen = frontier = {start}
        for links in range(1, limit + 1):
            frontier = {upstream for pipeline in frontier for upstream in graph[pipeline]} - seen
            seen = seen | frontier
            found |= {(start, upstream): links for upstream in frontier}
    return found


def check(what: str, found: object, expected: object) -> None:
    if found != expected:
        raise SystemExit(f"{what} differs from the simulated graph, so its time means nothing.")


def lean_build(monitor: Monitor) -> Timing:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    timing = monitor.dbt("build", "--selector", "lean")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    timing.seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return timing


class Follower:
    """A monitor of a fleet after a whole build, with the last quarters of an hour still to come."""

    def __init__(self, folder: Path, fleet: Fleet, builds: int) -> None:
        cuts = [(END - timedelta(minutes=15 * age)).isoformat() for age in range(1, builds + 1)]
        self.folder = folder
        self.batches: dict[int, list[Event]] = defaultdict(list)
        for event in fleet.events:
            self.batches[sum(event["timestamp"] >= cut for cut in cuts)].append(event)
        write_events(folder / "logs/0.jsonl", self.batches.pop(0))
        self.monitor = Monitor(folder / "project", [{"files": f"{folder}/logs/*.jsonl"}])
        fleet.write_settings(self.monitor.folder / "seeds/pipeline_settings.csv")
        self.monitor.dbt("build")

    def take_in(self, batch: int) -> Timing:
        write_events(self.folder / f"logs/{batch}.jsonl", self.batches[batch])
        return lean_build(self.monitor)


def measure_builds(folder: Path, sizes: list[tuple[int, int]]) -> list[float]:
    """For each count of pipelines and of hours. The fleets take turns, so that a machine's slow minutes favour none."""
    graphs, followers = [], []
    for pipelines, hours in sizes:
        fleet, graph = layered_fleet(pipelines, 20, hours)
        graphs.append(graph)
        followers.append(Follower(folder / f"{pipelines}_{hours}", fleet, BUILDS))
    rounds = [[follower.take_in(batch) for follower in followers] for batch in range(1, BUILDS + 1)]
    timings = list(zip(*rounds, strict=True))
    for (pipelines, hours), graph, follower, builds in zip(sizes, graphs, followers, timings, strict=True):
        with duckdb.connect(follower.monitor.database) as connection:
            pairs = connection.execute("select pipeline_id, upstream_id from int_lakeflow__upstreams").fetchall()
        check("int_lakeflow__upstreams", sorted(pairs), sorted(distances(graph, 8)))
        show(f"CPU of a lean build, {pipelines:,} pipelines, {hours} hours, {len(pairs):,} pairs", builds)
    shutil.rmtree(folder)
    return [middle(builds) for builds in timings]


def measure_impact(folder: Path) -> None:
    fleet, graph = layered_fleet(400, 3, hours=6)
    monitor = Follower(folder, fleet, builds=0).monitor
    label = f"table_impact of 400 pipelines in {IMPACT_MEMORY}"
    # Without a folder to spill to, the limit is all that it has.
    with duckdb.connect(monitor.database, config={"memory_limit": IMPACT_MEMORY, "temp_directory": ""}) as connection:
        started = time.process_time()
        try:
            connection.execute("create temp table impact as select * from table_impact")
        except duckdb.OutOfMemoryException:
            print(f"=> {label}: out of memory (MISSED)\n")
            return
        seconds = time.process_time() - started
        rows = connection.execute("""
            select downstream_pipeline_id, pipeline_id, count(*), max(steps) from impact group by all""").fetchall()
    # Between two pipelines every table is paired with every other. Within one, the chain has three pairs.
    expected = {pair: (9, links) for pair, links in distances(graph, 16).items()} | {
        (key, key): (3, 2) for key in graph
    }
    check("table_impact", {row[:2]: row[2:] for row in rows}, expected)
    print(f"=> {label}: {sum(row[2] for row in rows):,} rows, {seconds:.1f} s of CPU (met)\n")


def measure(folder: Path) -> None:
    small, large, long = measure_builds(folder / "builds", [(250, 6), (1000, 6), (250, 60)])
    compare("1,000 pipelines against 250", large / small, at_most=1.4)
    compare("ten times the history", long / small, at_most=1.5)
    measure_impact(folder / "impact")
