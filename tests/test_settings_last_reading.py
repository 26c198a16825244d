"""What cannot be read keeps its last good reading, so that no page closes because of it."""

from tests.cases.stories import fail, succeed
from tests.support.project import at
from tools.simulator.log import Log

MODEL = "stg_lakeflow__pipeline_settings"
HEADER = "pipeline_name,owner,expected_interval_minutes\n"
VERDICTS = ("--select", "+alerts", "+settings_problems", "--exclude-resource-type", "test")


def write(project, text):
    (project.folder / "seeds/pipeline_settings.csv").write_text(text)


def reading(project, text=None):
    """The owner and the minutes in force by pipeline, and the problems. Without a text, no seed is loaded."""
    if text is None:
        project.run(f"+{MODEL}")
    else:
        write(project, text)
        project.build("--select", f"+{MODEL}")
    rows = project.rows(MODEL)
    settings = [
        (row["pipeline_key"], row["owner"], row["expected_interval_seconds"] / 60)
        for row in rows
        if row["pipeline_key"]
    ]
    return sorted(settings), sorted(row["problem"] for row in rows if row["problem"])


def test_a_table_and_a_seed_that_cannot_be_read_keep_their_rows_through_many_builds(project):
    table = f"{project.raw}.settings"
    project.set(settings_table=table).query(f"create schema if not exists {project.raw}")
    project.query(
        f"create table {table} as select 'hr' as pipeline_name, 'it' as owner, 5 as expected_interval_minutes"
    )
    good = [("hr", "it", 5), ("orders", "sales", 60)]
    assert reading(project, HEADER + "orders,sales,60\n") == (good, [])

    # The release's table has no line_number.
    columns = ", ".join(name for name in project.rows(MODEL)[0] if name != "line_number")
    stored, layout = f"{project.schema}.{MODEL}", "using delta" if project.target == "spark" else ""
    project.query(f"create or replace table {stored} {layout} as select {columns} from {stored}")

    project.query(f"drop table {table}")
    settings, (of_table, of_seed) = reading(project, "Name,Besitzer\norders,others\n")
    assert settings == good
    assert of_table.startswith("lakeflow_settings_table cannot be read.")
    assert of_seed.startswith("pipeline_settings.csv, line 1: The file has no header")

    project.query(f"create table {table} as select 1 as other")
    project.query(f"drop table {project.schema}.lakeflow_pipeline_settings")
    settings, (of_table, of_seed) = reading(project)
    assert settings == good
    assert of_table.startswith("lakeflow_settings_table has no column pipeline_id or pipeline_name")
    assert of_seed.startswith("pipeline_settings.csv is not loaded")

    assert reading(project.set(settings_table=None), HEADER + "orders,others,30\n") == ([("orders", "others", 30)], [])


def test_a_table_that_is_emptied_keeps_its_rows_for_one_build(project):
    table = f"{project.raw}.settings"
    project.set(settings_table=table).query(f"create schema if not exists {project.raw}")
    row = "select 'hr' as pipeline_name, 'it' as owner, 5 as expected_interval_minutes"
    project.query(f"create table {table} as {row}")
    reading(project, HEADER)
    project.query(f"drop table {table}")
    project.query(f"create table {table} as {row} where false")
    settings, (problem,) = reading(project)
    assert (settings, "It has no rows" in problem) == ([("hr", "it", 5)], True)
    assert reading(project) == ([], [])


def test_a_refused_row_keeps_its_own_reading_while_the_others_change(duck):
    header = "owner,pipeline_name,expected_interval_minutes\n"
    reading(duck, header + "sales,orders,60\nfin,billing,30\nit,hr,5\ngrowth,web,10\n")
    for _ in range(2):
        settings, problems = reading(duck, header + "sales,eu,orders,90\nops,billing,45\nnew,web,10 min\n")
        assert settings == [("billing", "ops", 45), ("orders", "sales", 60), ("web", "new", 10)]
        assert len(problems) == 2
    settings, (problem,) = reading(duck, "pipeline_id,pipelin_name,owner\n,orders,others\n")
    assert settings == [("orders", "sales", 60)]
    assert "are ignored: pipelin_name" in problem
    assert reading(duck, header) == ([], [])


def test_a_bad_time_zone_keeps_the_last_one_and_a_bad_mute_does_not(duck):
    def load(rows):
        write(duck, "pipeline_name,schedule,timezone,muted_until\n" + rows)
        duck.build("--select", f"+{MODEL}")
        return {row["pipeline_key"]: (row["timezone"], row["muted_until"]) for row in duck.rows(MODEL)}

    load("eu,@daily,Europe/Berlin,2030-01-01\nutc,@daily,,\nnew,,,\n")
    assert load("eu,@daily,Berlin,never\nutc,@daily,Berlin,\nnew,@daily,Berlin,\n") == {
        "eu": ("Europe/Berlin", None),
        "utc": (None, None),
        "new": ("", None),
    }


def late_and_failed(project):
    late, failed = Log("late"), Log("failed")
    succeed(late, at("06:00"))
    fail(failed, at("11:00"))
    write(project, HEADER + "late,sales,60\n")
    project.use({"files": project.put_file("a.jsonl", late.events + failed.events)}).build(*VERDICTS)
    alerts = sorted(project.rows("alerts"), key=lambda row: row["rule"])
    assert [(row["rule"], row["owner"]) for row in alerts] == [("overdue", "sales"), ("update_failed", None)]
    assert alerts[1]["first_step"].startswith("A column in the query is gone")
    return verdicts(project)


def verdicts(project):
    return {(row["alert_id"], row["owner"], row["first_step"]) for row in project.rows("alerts")}


def test_an_overdue_page_stays_open_while_its_row_is_spoilt(duck):
    before = late_and_failed(duck)
    for row in ("late,sales,60,spare", 'late,"sales,60', "late,sales,an hour"):
        write(duck, HEADER + row)
        duck.build(*VERDICTS)
        assert verdicts(duck) == before, row
        (problem,) = duck.rows("settings_problems")
        assert (problem["file_name"], problem["line_number"]) == ("pipeline_settings.csv", 2)


def test_empty_commands_lose_no_setting_category_or_last_reading(duck):
    before = late_and_failed(duck)
    for command, text in (("build", HEADER + "late,sales,60\n"), ("seed", "no header"), ("run", "no header")):
        write(duck, text)
        duck.dbt(command, "--empty", *VERDICTS[:3], *(VERDICTS[3:] if command == "build" else ()))
        duck.run(*VERDICTS[1:3])
        assert verdicts(duck) == before, command
