"""Which row of the settings applies to what, and that each setting takes effect or is reported."""

from datetime import datetime

from tests.cases.stories import BRONZE, running, succeed
from tests.support.project import at
from tools.simulator.fleet import Fleet
from tools.simulator.log import Log

BUILD = ("--select", "+run_health", "+settings_problems", "--exclude-resource-type", "test")


def triggered(name, **options):
    log = Log(name, **options)
    succeed(log, at("11:00"))
    return log


def build(project, logs, settings):
    (project.folder / "seeds/pipeline_settings.csv").write_text(settings)
    project.use({"files": project.put_file("a.jsonl", Fleet(logs, None).events)}).build(*BUILD)


def problems(project):
    return sorted((row["pipeline_key"] or "", row["problem"]) for row in project.rows("settings_problems"))


def test_patterns_give_defaults_column_by_column_and_invent_no_pipeline(duck):
    logs = [triggered(name) for name in ("Sales_EU", "sales_us", "sales_uk", "salesforce", "100%")]
    rows = [
        "pipeline_id,pipeline_name,owner,tier,expected_interval_minutes,schedule,retired",
        ",*,platform,3,,,",
        ",sales_*,sales,,90,,",
        ",sales_u*,,2,,,true",
        ",sales_us,,,,0 11 * * *,false",
        f"{logs[2].id},,london,,,,",
        ",1*%,percent,,,,",
    ]
    build(duck, logs, "\n".join(rows))
    columns = ("owner", "tier", "expected_interval_seconds", "schedule", "is_retired")
    assert {row["pipeline_name"]: tuple(row[name] for name in columns) for row in duck.rows("run_health")} == {
        "Sales_EU": ("sales", "3", 5400, None, False),
        "sales_us": ("sales", "2", None, "0 11 * * *", False),
        "sales_uk": ("london", "2", 5400, None, False),
        "salesforce": ("platform", "3", None, None, False),
        "100%": ("percent", "3", None, None, False),
    }
    assert problems(duck) == []


# The pipeline, its row, and how its problem begins.
INEFFECTIVE = [
    ("hr_*", {"expected_interval_minutes": 60}, "No pipeline with this id or name"),
    ("batch", {"table_name": "glod", "expected_interval_minutes": 60}, "Table glod: The pipeline defines no such"),
    ("batch", {"table_name": "gold", "owner": "finance"}, "Table gold: A row for a table can only"),
    ("batch", {"timezone": "Europe/Berlin"}, "timezone has no schedule"),
    ("batch", {"grace_minutes": 5}, "grace_minutes has no schedule"),
    ("batch", {"heartbeat_seconds": 60}, "Only a gateway sends heartbeats"),
    ("batch", {"paired_gateway": "stream"}, "The paired gateway stream matches no gateway"),
    ("both", {"max_lag_seconds": 60}, "max_lag_seconds cannot apply"),
    ("stream", {"anomaly_sensitivity": 50}, "anomaly_sensitivity is 50. Give a number from 0.1 to 10"),
    ("batch", {"continuous": "maybe"}, "continuous is maybe"),
    ("both", {"schedule": "@daily", "expected_interval_minutes": 60}, "expected_interval_minutes is ignored"),
    ("stream", {"schedule": "@daily"}, "A continuous pipeline has no runs"),
    ("gateway", {"expected_interval_minutes": 0}, "expected_interval_minutes is 0"),
    ("gateway", {"continuous": "false"}, "A gateway is always continuous"),
]


def test_a_setting_that_can_have_no_effect_is_reported(duck):
    stream, gateway = Log("stream", continuous=True), Log("gateway", kind="INGESTION_GATEWAY")
    old, new = Log("redeployed"), triggered("redeployed", key="new")
    for log in (stream, gateway):
        running(log, at("11:55")).progress(at("11:59"), BRONZE)
    succeed(old, at("06:00"))
    expected = [*INEFFECTIVE, (old.id, {"owner": "finance"}, f"This id is superseded by {new.id}")]
    rows = {}
    for key, cells, _ in expected:
        rows.setdefault((key, cells.get("table_name")), {"pipeline_name": key}).update(cells)
    columns = sorted({name for row in rows.values() for name in row})
    lines = [columns, *([str(row.get(name, "")) for name in columns] for row in rows.values())]
    logs = [triggered("batch"), triggered("both"), stream, gateway, old, new]
    build(duck, logs, "\n".join(",".join(line) for line in lines))

    found = problems(duck)
    for key, _, words in expected:
        assert any(each == key and words in problem for each, problem in found), words
    assert len(found) == len(expected), found


def test_a_table_outranks_the_seed_and_until_it_can_be_read_the_seed_applies(project):
    def settings():
        project.build("--select", "+stg_lakeflow__pipeline_settings")
        rows = sorted(project.rows("stg_lakeflow__pipeline_settings"), key=lambda row: row["precedence"])
        return [(row["owner"], row["tier"], row["muted_until"], row["is_retired"], row["problem"]) for row in rows]

    (project.folder / "seeds/pipeline_settings.csv").write_text("pipeline_name,owner,tier\norders,seeded,2\n")
    project.set(settings_table=f"{project.raw}.settings")
    seeded, (*_, problem) = settings()
    assert seeded == ("seeded", "2", None, None, None)
    assert problem.startswith("lakeflow_settings_table cannot be read. ")

    project.query(f"create schema if not exists {project.raw}")
    instant = "timestamptz" if project.target == "duckdb" else "timestamp"
    project.query(f"""
        create table {project.raw}.settings as
        select 'orders' as Pipeline_Name, 1 as tier, false as retired,
            {instant} '2026-04-01 10:00:00+02:00' as muted_until""")
    assert settings() == [(None, "1", datetime(2026, 4, 1, 8), False, None), seeded]


def test_a_change_to_the_table_applies_at_the_next_build(duck):
    duck.query("create table settings as select 'orders' as pipeline_name, 'tabled' as owner")
    build(duck.set(settings_table="settings"), [triggered("orders")], "pipeline_name,owner,tier\norders,seeded,2\n")
    duck.query("update settings set owner = 'changed'")
    duck.run("+run_health")
    assert [(row["owner"], row["tier"]) for row in duck.rows("run_health")] == [("changed", "2")]
    assert problems(duck) == []
