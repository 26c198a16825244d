"""dbt build --selector lean: which views it leaves alone, and each reason to make one again."""

import json
import re

import pytest

from tests.collection.logs import one_run
from tests.support.project import at

RECORD = "int_lakeflow__build_record"
# An inner view that selects every column of a table, whose columns come from a macro, a var and a seed.
PROBES = {
    "macros/probe.sql": "{% macro probe_column() %}1 as from_macro{% endmacro %}",
    "seeds/probe_seed.csv": "from_seed\n1\n",
    "models/marts/probe_table.sql": """
        {{ config(materialized='table') }}
        select *, {{ probe_column() }}, 1 as tier_{{ lakeflow_monitor.setting('top_tier') }}
        from {{ ref('probe_seed') }}""",
    "models/marts/probe_view.sql": "select * from {{ ref('probe_table') }}",
    "models/marts/probe_optional.sql": """
        select {{ execute and not lakeflow_monitor.reason_unreadable('main.optional') }} as is_readable""",
}


def lean(project, **options):
    return project.build("--selector", "lean", parse=True, **options)


def views_made(run):
    names = (re.search(r'create view \S+\."(\w+)__dbt_tmp"', sql) for sql in run.statements)
    return {name[1] for name in names if name}


@pytest.fixture
def built(duck):
    """After a first lean build, on an empty database, of only the archive's models and the probes."""
    for name, text in PROBES.items():
        (duck.folder / name).write_text(text)
    folders = [
        "staging",
        "intermediate",
        "alerts",
        "custom",
        "docs/exposures.yml",
        "../analyses",
        "../tests/data/lakeflow_*",
    ]
    for pattern in [*folders, "marts/*/"]:
        for path in (duck.folder / "models").glob(pattern):
            for file in [path] if path.is_file() else [*path.rglob("*.sql"), *path.rglob("*.yml")]:
                file.unlink()
    duck.use({"files": duck.put_file("a.jsonl", one_run().events)})
    duck.every_view = views_made(lean(duck))
    assert {"probe_view", "probe_optional", "source_status"} < duck.every_view
    return duck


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


def test_it_works_on_an_empty_database_and_then_alerts_without_making_a_view(duck):
    log = one_run()
    duck.use({"files": f"{duck.data}/*.jsonl"}, custom_models=False).put_file("a.jsonl", log.events)
    first = lean(duck)
    assert {"alerts", "run_health"} < views_made(first)
    assert {name for name, status in first.statuses.items() if status == "pass"} == {
        "lakeflow_a_source_is_readable",
        "lakeflow_alerts_holds",
    }

    # Neither the daily full build nor the analysts' job makes the next lean build start again.
    assert views_made(duck.build("--exclude-resource-type", "test", parse=True)) == views_made(first)
    duck.set(custom_models=True).build("--select", "path:models/custom", parse=True)
    log.start(at("11:00")).state(at("11:01"), "FAILED")
    duck.set(custom_models=False).put_file("b.jsonl", log.events)
    assert views_made(lean(duck)) == set()
    assert [row["rule"] for row in duck.rows("alerts")] == ["update_failed"]


def test_a_change_of_a_model_a_macro_a_var_or_a_seeds_header_makes_the_views_again(built):
    def edit(name, old, new):
        (built.folder / name).write_text((built.folder / name).read_text().replace(old, new))

    changes = {
        "from_model": lambda: edit("models/marts/probe_table.sql", "select *,", "select *, 1 as from_model,"),
        "from_new_macro": lambda: edit("macros/probe.sql", "from_macro", "from_new_macro"),
        "tier_gold": lambda: built.set(top_tier="gold"),
        "from_new_header": lambda: edit("seeds/probe_seed.csv", "from_seed", "from_new_header"),
    }
    for column, change in changes.items():
        change()
        built.query("drop table probe_seed")
        assert views_made(lean(built)) == built.every_view, column
        assert column in built.rows("probe_view")[0]


def test_only_a_view_that_is_gone_or_compiles_differently_is_made_again(built):
    built.query("drop view probe_view; create table optional as select 1 as id")
    assert views_made(lean(built)) == {"probe_view", "probe_optional"}
    assert built.rows("probe_optional") == [{"is_readable": True}]
    assert views_made(lean(built)) == set()
    assert views_made(built.build("--selector", "lean", "--full-refresh", parse=True)) == built.every_view


def test_no_record_outlives_a_partial_or_a_failed_build(built):
    path = built.folder / "models/marts/probe_view.sql"
    path.write_text("select 'from a branch' as origin")
    built.run("probe_view", parse=True)
    path.write_text(PROBES["models/marts/probe_view.sql"])
    assert views_made(lean(built)) == built.every_view
    assert "from_seed" in built.rows("probe_view")[0]

    def fail(sql):
        if "probe_table" in sql:
            raise RuntimeError("The warehouse has stopped.")

    assert RECORD in built.relations()
    assert not lean(built, before_statement=fail, check=False).success
    assert RECORD not in built.relations()


def test_the_record_is_dropped_before_changed_code_writes_anything(built):
    """So a build that is killed, and whose deploy is then rolled back, cannot leave the newer views behind."""
    writes = [
        sql for sql in lean(built.set(top_tier="gold")).statements if re.search(r"\b(create|drop) (?!schema)", sql)
    ]
    assert re.search(rf"drop view .*{RECORD}", writes[0])
    assert re.search(rf"create or replace view .*{RECORD}", writes[-1])
