"""A fleet of 200 is built at one moment after another, as its faults come and go."""

from collections import defaultdict
from random import Random

from tools.simulator.log import minutes
from tools.simulator.replay import FIRST_FAULT, eventful_fleet

MOMENTS = 14


def test_each_fault_has_one_page_with_one_id_until_it_is_mended_and_nothing_else_pages(duck):
    fleet, rng = eventful_fleet(seed=1), Random(1)
    fleet.write_settings(duck.folder / "seeds/pipeline_settings.csv")
    duck.use({"files": duck.put_file("fleet.jsonl", fleet.events)}).dbt("seed")
    names = {log.id: log.name for log in fleet.logs}
    faults = [(log.name, page) for log in fleet.logs for page in log.truth.timeline]
    step = (fleet.end - FIRST_FAULT) / MOMENTS
    ids, mended = defaultdict(list), set()

    for count in range(MOMENTS):
        now = FIRST_FAULT + step * count + minutes(rng.uniform(0, step / minutes(1)))
        duck.set(as_of=now.isoformat()).run("+alerts", "run_health")
        pages = duck.rows("alerts", severity="page")
        found = {(names[page["pipeline_id"]], page["rule"], page["table_name"]): page for page in pages}
        expected = {(name, page.rule, page.table): page for name, page in faults if page.since < now < page.until}
        assert (found.keys(), len(pages)) == (expected.keys(), len(expected)), now
        for key, page in expected.items():
            assert page.cause in found[key]["reason"], (now, key)
            ids[key].append(found[key]["alert_id"])
        mended |= ids.keys() - expected.keys()
        healthy = {row["pipeline_id"] for row in duck.rows("run_health", health="healthy")}
        assert healthy.isdisjoint(page["pipeline_id"] for page in pages), now

    def stories(pipeline_names):
        return {name.rpartition("_")[0] for name in pipeline_names}

    assert [key for key, seen in ids.items() if len(set(seen)) > 1] == []
    # The moments met every kind of fault more than once, and saw most kinds end.
    assert stories(key[0] for key, seen in ids.items() if len(seen) > 1) == stories(name for name, _ in faults)
    assert len(stories(key[0] for key in mended)) >= 13
