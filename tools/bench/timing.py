"""Times, and how they are shown."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import median


@dataclass
class Timing:
    seconds: float
    peak_gb: float = 0
    nodes: dict[str, float] = field(default_factory=dict)

    def __add__(self, other: "Timing") -> "Timing":
        peak_gb = max(self.peak_gb, other.peak_gb)
        return Timing(self.seconds + other.seconds, peak_gb, self.nodes | other.nodes)


def timed(action: Callable[[], object]) -> Timing:
    started = time.perf_counter()
    action()
    return Timing(time.perf_counter() - started)


def middle(timings: Sequence[Timing]) -> float:
    return median(timing.seconds for timing in timings)


def show(label: str, timings: Sequence[Timing]) -> None:
    runs = ", ".join(f"{timing.seconds:.1f}" for timing in timings)
    peak = max(timing.peak_gb for timing in timings)
    print(f"{label}: median {middle(timings):.1f} s ({runs})" + (f", peak {peak:.1f} GB" if peak else ""), flush=True)
    costs = {name: median(timing.nodes[name] for timing in timings) for name in timings[0].nodes}
    if slowest := sorted(costs.items(), key=lambda cost: -cost[1])[:10]:
        print("    " + ", ".join(f"{name} {seconds:.1f}" for name, seconds in slowest), flush=True)


def compare(label: str, ratio: float, *, at_most: float | None = None, at_least: float = 0) -> None:
    is_met = at_least <= ratio <= (at_most or ratio)
    target = f"at most {at_most}" if at_most else f"at least {at_least}"
    print(f"=> {label}: {ratio:.2f} times ({target}: {'met' if is_met else 'MISSED'})\n", flush=True)
