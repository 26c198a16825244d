"""A line of a seed gives the right cells, or a problem that names the file, the line and the fix."""

import pytest

from tests.cases.stories import fail
from tests.support.project import at
from tools.simulator.log import Log

HEADER = "pipeline_name,owner,expected_interval_minutes,depends_on\n"
ORDERS = ("orders", "sales", 3600, None)
TOO_MANY = "Put double quotes around any cell that holds a comma"
UNCLOSED = "A quote is not closed"
ABOVE = "It is above the header"
RUNS_ON = "seems to hold other rows"

# The file, the settings that it gives, and its problems by line.
FILES = {
    "spare cells": (
        f'\n\n{HEADER}"eu, north",fin,,"a,\nb"\n\nbilling,fin,60,orders,customers\norders,sales,60,,,,\n'
        'hr,Smith, Jo,60,\n"us, west",ops\n',
        {ORDERS, ("eu, north", "fin", None, "a,\nb"), ("us, west", "ops", None, None)},
        {7: TOO_MANY, 8: "may have shifted", 9: TOO_MANY},
    ),
    "a spare cell under the header's empty ones": (
        "pipeline_name,owner,expected_interval_minutes,,\nbilling,fin,60,5,\norders,sales,60,,\n",
        {ORDERS},
        {2: TOO_MANY},
    ),
    "titles that name columns, and a row sorted above the header": (
        f"Pipeline settings\nOwner,Data team\nTier\nPipeline name,All,\nbilling,fin,60,\n{HEADER}orders,sales,60,\n",
        {ORDERS},
        {2: ABOVE, 4: ABOVE, 5: ABOVE},
    ),
    "a title that passes for a header": (
        "Pipeline name\n" + HEADER.replace(",", ";") + "orders;sales;60;\n",
        {ORDERS},
        {},
    ),
    "joined files": (
        f"{HEADER}orders,sales,60,\n{HEADER}\ufeffOwner,Pipeline name\nfin,billing\n",
        {ORDERS, ("billing", "fin", None, None)},
        {},
    ),
    "unclosed quotes": (
        f'{HEADER}"billing,fin,60,\norders,sales,60,\nhr,"people,30,\nweb,"growth",,\nads,"x" y,,\n',
        {ORDERS, ("web", "growth", None, None)},
        {2: UNCLOSED, 4: UNCLOSED, 6: UNCLOSED},
    ),
    "stray quotes that pair up": (
        'pipeline_name,owner,note\nbilling,"fin,\nhr,people",\nweb,growth,"new\nads,growth,disk 5"\nit,ops,"a\nb, c"\n',
        {("it", "ops", None, None)},
        {2: RUNS_ON, 4: RUNS_ON},
    ),
    "a repeated column": (
        "pipeline_name,owner,expected_interval_minutes,Owner\norders,,60,sales\nbilling,fin,,ops\nhr,it,,it\n",
        {ORDERS, ("hr", "it", None, None)},
        {3: "two values for owner"},
    ),
    "a translated column": (
        "pipeline_name,Besitzer,expected_interval_minutes\nbilling,fin,60\nhr,,30\n",
        {("billing", None, 3600, None), ("hr", None, 1800, None)},
        {2: "are ignored: Besitzer"},
    ),
    "pasted and exported text": (
        f"{HEADER}\u200borders\u00a0,sales,60,NULL\neu\u00a0north,fin,,\n",
        {ORDERS, ("eu north", "fin", None, None)},
        {},
    ),
    "a translated header": ("\nName,Besitzer\norders,sales\n", set(), {2: "The file has no header"}),
    "no header below a title": ("Owner,Data team\norders,sales\n", set(), {1: "The file has no header"}),
    "text that dbt or an engine could take for more": (
        "pipeline_name,owner\n007,{{ 1 }} ${x} 'a'; -- \\\n",
        {("007", "{{ 1 }} ${x} 'a'; -- \\", None, None)},
        {},
    ),
}


def check_file(project, name):
    text, settings, problems = FILES[name]
    (project.folder / "seeds/pipeline_settings.csv").write_text(text)
    project.build("--select", "+stg_lakeflow__pipeline_settings")
    rows = project.rows("stg_lakeflow__pipeline_settings")
    columns = ("pipeline_key", "owner", "expected_interval_seconds", "depends_on")
    assert {tuple(row[column] for column in columns) for row in rows if row["pipeline_key"]} == settings
    found = {row["line_number"]: row["problem"] for row in rows if row["problem"]}
    assert found.keys() == problems.keys()
    for line, words in problems.items():
        assert found[line].startswith(f"pipeline_settings.csv, line {line}: ")
        assert words in found[line]


@pytest.mark.parametrize("name", FILES)
def test_a_line_gives_its_own_settings_or_is_named(duck, name):
    check_file(duck, name)


def test_lines_are_read_alike_on_spark(on_spark):
    check_file(on_spark, "spare cells")
    check_file(on_spark, "text that dbt or an engine could take for more")


def test_bad_error_categories_are_listed_and_hold_back_no_alert(duck):
    log = Log("orders")
    fail(log, at("11:00"), exceptions=[("IOException", "Timeout while reading the quota")])
    duck.use({"files": duck.put_file("a.jsonl", log.events)})

    def load(text):
        (duck.folder / "seeds/error_categories.csv").write_text(text)
        duck.build("--select", "+alerts", "+settings_problems", "+error_events", "--exclude-resource-type", "test")
        assert [row["rule"] for row in duck.rows("alerts")] == ["update_failed"]
        (error,) = duck.rows("error_events", root_cause_class="IOException")
        problems = {row["line_number"]: row["problem"] for row in duck.rows("settings_problems")}
        assert all(problem.startswith(f"error_categories.csv, line {line}: ") for line, problem in problems.items())
        return (error["category"], error["first_step"]), problems

    found, problems = load(
        "priority,pattern,category,first_step\n30,timeout,network,Check the host, then retry\n"
        '-40,quota,capacity,"Raise it, then retry"\n50,,code,Read it\n1.500,disk,capacity,Add one\n'
        "5,reading,code,Wait\n"
    )
    assert found == ("capacity", "Raise it, then retry")
    assert problems.keys() == {2, 4, 5}
    assert TOO_MANY in problems[2]

    found, problems = load("Rang;Muster;Kategorie;Schritt\n40;quota;capacity;Raise it\n")
    assert found == ("other", None)
    assert "The file has no header" in problems[1]
