"""A fleet whose faults come and go over days, with the page that each should have at any moment."""

from datetime import timedelta
from itertools import cycle, islice
from random import Random

from tools.simulator.fleet import END, Fleet
from tools.simulator.replay import batches, gateways, streams
from tools.simulator.replay.plot import Plot

STORIES = batches.STORIES + streams.STORIES
FIRST_FAULT = END - timedelta(days=5)


def eventful_fleet(seed: int, pipelines: int = 200) -> Fleet:
    """Nine days, over a weekend on which America's clocks change. Each pipeline and five gateways have a story."""
    rng = Random(seed)
    logs = []
    for index, story in enumerate([*islice(cycle(STORIES), pipelines), *gateways.STORIES]):
        onset = FIRST_FAULT + timedelta(minutes=rng.randrange(3 * 1440))
        mended = onset + timedelta(minutes=rng.randrange(1440, 4 * 1440))
        logs += story(Plot(f"{story.__name__}_{index}", rng, END - timedelta(days=9), onset, mended, END))
    return Fleet(logs, END)
