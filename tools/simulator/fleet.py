"""A whole fleet from one seed."""

import csv
import gzip
import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from tools import ROOT
from tools.simulator.continuous import GATEWAY_STORIES, STREAM_STORIES, Gateway, ingestion, stream
from tools.simulator.log import Event, Log
from tools.simulator.triggered import FAULTS, HARMLESS, NUISANCES, Triggered

END = datetime(2026, 3, 12, 12)
TEAMS = ("data-platform", "finance-data", "growth", "supply-chain")


@dataclass
class Fleet:
    logs: list[Log]
    end: datetime

    @property
    def events(self) -> list[Event]:
        return [event for log in self.logs for event in log.events]

    def write_settings(self, path: Path) -> None:
        """Writes the seed pipeline_settings."""
        rows = [{"pipeline_id": log.id, **log.settings} for log in self.logs if log.settings]
        rows += [
            {"pipeline_id": log.id, "table_name": table, **settings}
            for log in self.logs
            for table, settings in log.table_settings.items()
        ]
        with (ROOT / "seeds/pipeline_settings.csv").open() as seed:
            columns = next(csv.reader(seed))
        with path.open("w", newline="") as file:
            writer = csv.DictWriter(file, columns, lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)


def simulate(seed: int, pipelines: int = 22, gateways: int = 5, tables: int = 3, hours: int = 12) -> Fleet:
    """Twenty-two pipelines and five gateways hold every story once. Further ones are harmless."""
    rng = Random(seed)
    start = END - timedelta(hours=hours)
    sources = [
        Gateway(f"gateway_{index}", rng, story, tables, rng.choice([300, 600]))
        for index, story in enumerate((GATEWAY_STORIES + ("steady",) * gateways)[:gateways])
    ]
    logs = [gateway.simulate(start, END) for gateway in sources]
    logs += [ingestion("ingestion", gateway, start, END) for gateway in sources[:1]]

    stories = [("triggered", story) for story in HARMLESS + FAULTS + NUISANCES]
    stories += [("stream", story) for story in STREAM_STORIES]
    harmless = [("triggered", story) for story in HARMLESS] + [("stream", story) for story in STREAM_STORIES[:3]]
    stories += rng.choices(harmless, k=max(0, pipelines - 1 - len(stories)))
    for index, (kind, story) in enumerate(stories[: pipelines - 1]):
        name = f"{kind}_{story}_{index}"
        if kind == "stream":
            logs.append(stream(name, rng, story, start, END))
        else:
            logs.append(Triggered(name, rng, story, 60).simulate(start, END))
    for log in logs:
        log.settings["owner"] = rng.choice(TEAMS)
    return Fleet(logs, END)


def write_events(path: Path, events: Iterable[Event]) -> Path:
    """Writes JSON Lines, gzipped if the name ends in .gz."""
    data = "".join(json.dumps(event, separators=(",", ":")) + "\n" for event in events).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)
    return path
