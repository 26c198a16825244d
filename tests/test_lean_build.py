"""dbt build --selector lean, which the scheduled job runs."""

import json

from tests.collection.logs import one_run
from tests.support.project import at


def test_leaving_out_the_analysts_models_changes_no_other_models_config(duck):
    def listed(custom_models):
        keys = ["--output", "json", "--output-keys", "name fqn config"]
        run = duck.use({"files": "a.jsonl"}, custom_models=custom_models).dbt(
            "ls", "--resource-type", "model", *keys, parse=True
        )
        return {model["name"]: model for model in (json.loads(line) for line in run.messages if line.startswith("{"))}

    ours = listed(True)
    assert ours.pop("slowest_flows")["fqn"][1] == "custom"
    for name in ("broken.sql", "broken.yml", "broken.md"):
        (duck.folder / "models/custom" / name).write_text("{% docs [")
    assert listed(False) == ours
    assert ours["int_lakeflow__flow_hours"]["config"]["materialized"] == "incremental"


def test_it_works_on_an_empty_database_and_a_changed_var_takes_effect(duck):
    log = one_run()
    log.start(at("11:00")).state(at("11:01"), "FAILED")
    duck.use({"files": duck.put_file("a.jsonl", log.events)})
    first = duck.build("--selector", "lean")
    assert {name for name, status in first.statuses.items() if status == "pass"} == {
        "lakeflow_a_source_is_readable",
        "lakeflow_alerts_holds",
    }
    assert [row["rule"] for row in duck.rows("alerts")] == ["update_failed"]

    duck.set(exclude_pipelines=[log.id]).build("--selector", "lean")
    assert duck.rows("alerts") == []
    assert [row["health"] for row in duck.rows("run_health")] == ["unmonitored"]
