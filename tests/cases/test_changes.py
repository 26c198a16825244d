"""What changed in a table, what a page says of it, and the timeline."""

from dataclasses import replace
from hashlib import md5

import pytest

from tests.cases.stories import running, succeed
from tests.support.estate import SCENARIOS, Estate, captured_logs, scenario
from tests.support.project import at
from tools.simulator.log import Flow, Log, minutes

TABLE = "main.sales.orders"
CHANGE = "table_name change_type name old_value new_value"
ID, REGION = "id LONG", "region STRING"


def orders(*columns, name="orders"):
    return Flow(name, TABLE, columns=columns)


def run(log, time, *flows, **options):
    return succeed(log, at(time), flows=flows, **options)


def fail(log, time, *flows, **flags):
    """With an error of its own, so that no two cases make an outage."""
    update = running(log, at(time), flows=flows, **flags)
    return update.state(at(time) + minutes(1), "FAILED", [(log.name, f"{log.name} broke.")])


def define(log, time, **payload):
    """A good run whose one definition is this. Gives that event."""
    update = run(log, time)
    return update.emit(at(time), "flow_definition", {"output_dataset": TABLE, **payload}, flow_name="orders")


def schema(*names):
    return [{"name": name, "path": [name], "data_type": "STRING"} for name in names]


def column_changes(estate, log, columns):
    rows = [row for row in estate.rows("table_changes", log) if row["change_type"] != "query_changed"]
    return sorted(tuple(row[name] for name in columns.split()) for row in rows)


def lines(estate, log, model="alert_history"):
    return estate.one(model, log, "what_changed").replace("2026-03-12 ", "").splitlines()


def timeline(estate, log, columns):
    rows = sorted(estate.rows("pipeline_timeline", log), key=lambda row: row["event_number"])
    return [tuple(row[name] for name in columns.split()) for row in rows]


@scenario
def reshaped_and_reverted(log):
    before, after = orders(ID, REGION, "total INTEGER"), orders("total DOUBLE", "zone STRING", ID)
    run(log, "07:00", before)
    run(log, "08:00", before)
    changing = run(log, "09:00", after)
    run(log, "10:00", after)
    run(log, "11:00", before)
    return changing.id


def test_a_change_is_dated_by_its_first_update_and_its_revert_is_another(estate):
    log = reshaped_and_reverted
    assert column_changes(estate, log, "changed_at change_type name old_value new_value") == [
        (at("09:00"), "column_added", "zone", None, "STRING"),
        (at("09:00"), "column_removed", "region", "STRING", None),
        (at("09:00"), "column_retyped", "total", "INTEGER", "DOUBLE"),
        (at("11:00"), "column_added", "region", None, "STRING"),
        (at("11:00"), "column_removed", "zone", "STRING", None),
        (at("11:00"), "column_retyped", "total", "DOUBLE", "INTEGER"),
    ]
    assert estate.pick("table_changes", log, "description", update_id=log.made, table_name=TABLE) == [
        f"The query plan changed for the table {TABLE}.",
        f"{TABLE} changed the column total from INTEGER to DOUBLE.",
        f"{TABLE} gained the column zone.",
        f"{TABLE} lost the column region.",
    ]


@scenario
def defined_now_and_then(log):
    whole, other, new = orders(ID, REGION), Flow("other", "main.sales.other", columns=(ID,)), orders(ID, name="new")
    run(log, "02:00", whole, other)
    run(log, "03:00", other, refresh_selection=["other"])
    fail(log, "04:00")
    run(log, "05:00", orders(ID), cause="USER_ACTION", validate_only=True)
    run(log, "05:30", orders(ID), cause="USER_ACTION", test_only=True)
    define(log, "06:00")
    define(log, "06:30", schema=[], explain_text="")
    cut = define(log, "07:00", schema=schema("id"), explain_text="Project [i")
    cut["truncation"] = {"truncated_fields": [{"field_name": "details"}]}
    define(log, "08:00", explain_text="Project [id#1, ... 5021 more characters")
    run(log, "11:00", whole, other, new)


def test_a_definition_that_is_first_absent_cut_or_only_tried_is_no_change(estate):
    assert estate.rows("table_changes", defined_now_and_then) == []


@scenario(development=True)
def changed_across_a_gap(log):
    define(log, "07:00", schema=schema("id", "region"), explain_text="Filter (id#1 > 5)")
    define(log, "08:00", explain_text="Filter (id#9 > 5)")
    define(log, "09:00", schema=schema("id"))
    define(log, "10:00", explain_text="Filter (id#12 > 6)")


def test_columns_and_plans_are_each_held_against_the_last_that_was_logged_in_development_too(estate):
    hashes = [md5(plan.encode()).hexdigest()[:12] for plan in ("Filter (id > 5)", "Filter (id > 6)")]
    assert estate.pick("table_changes", changed_across_a_gap, f"changed_at {CHANGE}") == [
        (at("10:00"), TABLE, "query_changed", "orders", *hashes),
        (at("09:00"), TABLE, "column_removed", "region", "STRING", None),
    ]


# What one query's plan can say in one run, and in the next.
NOISE = [
    ("Project [id#7L, name#8]", "Project [id#1207L, name#1208]"),
    ("*(1) Exchange [plan_id=5] CTERelationRef 3", "*(12) Exchange [plan_id=71] CTERelationRef 14"),
    ("transform(a, lambda x_1#4)", "transform(a, lambda x_23#90)"),
    ("SparkSession@51806d13, Udf$$Lambda$81/0x00007f01@1f", "SparkSession@7ab2, Udf$$Lambda$907/0x00007e4c@c0ffee"),
    ("mat_0b8f1c2e_1111_4a2b_9c3d_0123456789ab_t", "mat_77aa00ff_2222_4c2b_8c3d_ba9876543210_t"),
    ("rand(-4417), uuid(Some(88))", "rand(902), uuid(Some(-1))"),
    ("FileIndex(1 paths) version=4 Statistics(sizeInBytes=1 B)", "FileIndex(20 paths) version=5 Statistics(rows=9)"),
    ("FileScan json Batched: false, Location: [a/part-1...", "FileScan json Batched: false, Location: [a/part-22..."),
    ("ts > 2026-03-11 23:59:58.12 in 2026/03/11", "ts > 2026-03-12 10:00:00 in 2026/03/12"),
    ("events_20260311 at 1773273598120000", "events_20260312 at 1773309600000000"),
]


@scenario
def planned_anew(log):
    for time, plan in zip(("09:00", "10:00"), zip(*NOISE, strict=True), strict=True):
        define(log, time, explain_text="\n".join(plan) + "\nFilter (country#3 = Atlantis)")
    define(log, "11:00", explain_text="\n".join(plan) + "\nFilter (country#3 = Lemuria)")


def test_a_plan_changes_with_its_query_alone_and_its_literals_are_not_kept(estate):
    assert estate.pick("table_changes", planned_anew, "changed_at change_type") == [(at("11:00"), "query_changed")]
    for model in ("stg_lakeflow__events", "int_lakeflow__definitions", "table_changes"):
        assert "Lemuria" not in str(estate.rows(model, planned_anew)), model


@scenario
def fed_by_two_flows(log):
    east, west = orders(ID, REGION, "tax DOUBLE", name="east"), orders(ID, REGION, name="west")
    run(log, "08:00", east, west)
    run(log, "09:00", west, east)
    run(log, "10:00", replace(east, columns=(ID, REGION)), west)
    run(log, "11:00", replace(east, columns=(ID,)), replace(west, columns=(ID,)))


def test_each_flow_of_a_table_is_held_against_itself_and_flows_that_change_alike_make_one_row(estate):
    assert column_changes(estate, fed_by_two_flows, "changed_at description") == [
        (at("10:00"), f"{TABLE}, in flow east, lost the column tax."),
        (at("11:00"), f"{TABLE} lost the column region."),
    ]


@scenario
def nested_anew(log):
    run(log, "10:00", orders(ID, "buyer STRUCT", "buyer.id LONG", "buyer.city STRING", "gift STRUCT", "gift.id LONG"))
    run(log, "11:00", orders(ID, "buyer STRUCT", "buyer.id STRING"))


def test_a_nested_column_has_its_path_and_a_struct_stands_for_its_fields(estate):
    assert column_changes(estate, nested_anew, "name change_type") == [
        ("buyer.city", "column_removed"),
        ("buyer.id", "column_retyped"),
        ("gift", "column_removed"),
    ]


@scenario
def with_a_secret_for_a_header(log):
    define(log, "10:00", schema=schema("password", "token"))
    define(log, "11:00", schema=schema("password", "token", "password=s3cret", "two\nlines", "zone"))


def test_a_columns_name_is_masked_and_spoils_no_other(estate):
    assert estate.pick("table_changes", with_a_secret_for_a_header, "name") == ["password=***", "two lines", "zone"]


@scenario(catalog="main", schema="sales")
def checked_anew(log):
    for time, actions in (
        ("08:00", {}),
        ("09:00", {"has_id": "ALLOW", "has_region": "DROP"}),
        ("10:00", {"has_id": "FAIL", "has_region": "DROP"}),
    ):
        run(log, time, orders(ID)).define_rules(at(time), "orders", "STREAMING_TABLE", **actions)
    message = "Dataset 'orders' defined as STREAMING_TABLE."
    for time, payload in (("10:30", {}), ("11:00", {"dataset_type": "STREAMING_TABLE"})):
        run(log, time, orders(ID)).emit(at(time), "dataset_definition", payload, message=message)


def test_expectations_come_change_and_go(estate):
    assert column_changes(estate, checked_anew, f"changed_at {CHANGE}") == [
        (at("09:00"), TABLE, "expectation_added", "has_id", None, "ALLOW"),
        (at("09:00"), TABLE, "expectation_added", "has_region", None, "DROP"),
        (at("10:00"), TABLE, "expectation_changed", "has_id", "ALLOW", "FAIL"),
        (at("11:00"), TABLE, "expectation_removed", "has_id", "FAIL", None),
        (at("11:00"), TABLE, "expectation_removed", "has_region", "DROP", None),
    ]


def test_real_logs_have_definitions_and_edits_and_no_false_change(estate):
    logs = captured_logs()
    if not logs:
        pytest.skip("The captured logs have no licence, so they are not in this repository.")
    events = [event for events in logs.values() for event in events]
    ids = {event["origin"]["pipeline_id"] for event in events}
    staged, changes, happenings = (
        [row for row in estate.rows(model) if row["pipeline_id"] in ids]
        for model in ("stg_lakeflow__events", "table_changes", "pipeline_timeline")
    )
    compared = [row for row in staged if row["plan_hash"] and row["defined_parts"]]
    assert len(compared) == sum(event["event_type"] == "flow_definition" for event in events)
    assert changes == []
    assert [row["kind"] for row in happenings if row["kind"] in ("edit", "change")] == ["edit"] * 3


@scenario
def supplier(log):
    define(log, "05:00", schema=schema("id", "old", "region", "zone"))
    log.edit(at("05:30"), by="early@example.com")
    define(log, "06:00", schema=schema("id", "region", "zone"))
    # Both come before the reader's last good run began at 09:05, and reach the table at 09:10.
    log.edit(at("07:00"), by="supplier@example.com")
    define(log, "09:00", schema=schema("id"))


@scenario
def reader_of_a_lost_column(log):
    log.settings["depends_on"] = "supplier"
    log.edit(at("08:00"), by="harmless@example.com")
    run(log, "09:05")
    log.edit(at("09:07"))
    fail(log, "10:00")


def test_a_page_has_what_its_last_good_run_did_not_see_here_and_upstream(estate):
    assert lines(estate, reader_of_a_lost_column) == [
        "09:07 UTC: deploy@example.com edited the pipeline.",
        f"09:00 UTC, upstream in supplier: {TABLE} lost the columns region, zone.",
        "07:00 UTC, upstream in supplier: supplier@example.com edited the pipeline.",
    ]
    assert lines(estate, reader_of_a_lost_column, "incidents") == lines(estate, reader_of_a_lost_column)
    assert estate.one("incidents", reader_of_a_lost_column, "edited_at") == at("09:07")


@scenario
def changed_all_over(log):
    tables = [Flow(name, f"main.sales.{name}", columns=(ID, REGION)) for name in "abc"]
    run(log, "08:00", *tables)
    log.edit(at("08:30"))
    log.edit(at("08:40"))
    fail(log, "09:00", *(replace(flow, columns=(ID,)) for flow in tables), runtime="18.0", full_refresh=True)
    log.edit(at("09:30"), by="on-call@example.com")


def test_a_page_has_four_lines_and_counts_the_rest(estate):
    # Left out are the full refresh, the third column, the three plans, and the edit after the failure.
    assert lines(estate, changed_all_over) == [
        "09:00 UTC: main.sales.a lost the column region.",
        "09:00 UTC: main.sales.b lost the column region.",
        "09:00 UTC: The runtime went from 17.3 to 18.0.",
        "08:40 UTC: deploy@example.com edited the pipeline 2 times.",
        "and 6 more",
    ]


UPGRADED = [Log(f"upgraded_{letter}") for letter in "abcde"]
SCENARIOS.extend(UPGRADED)
for index, each in enumerate(UPGRADED):
    run(each, "08:00")
    start = at("10:00") + minutes(index)
    each.start(start, runtime="18.0").state(start + minutes(1), "FAILED", [("LinkageError", "A wheel does not load.")])


def test_an_outage_says_what_changed_in_its_first_pipeline_and_counts_the_others(estate):
    outage_id = estate.one("alert_history", UPGRADED[0], "caused_by")
    assert estate.one("alert_history", None, "what_changed", alert_id=outage_id).splitlines() == [
        "In upgraded_a:",
        "2026-03-12 10:00 UTC: The runtime went from 17.3 to 18.0.",
        "and changes in 4 more of its pipelines",
    ]
    assert estate.pick("pipeline_timeline", UPGRADED[4], "alert_id", kind="page") == [outage_id]


@scenario
def broken_and_fixed(log):
    run(log, "08:00", orders(ID), runtime="17.2")
    run(log, "08:30", orders(ID))
    log.edit(at("09:00"))
    fail(log, "09:00", full_refresh=True)
    fail(log, "09:05", cause="RETRY_ON_FAILURE", full_refresh=True)
    log.stop(at("09:10"))
    log.edit(at("09:20"), by="on-call@example.com")
    run(log, "09:30", orders(ID))


def test_a_past_incident_has_what_came_before_its_last_failure(estate):
    assert lines(estate, broken_and_fixed, "incidents") == [
        "09:00 UTC: deploy@example.com edited the pipeline.",
        "09:00 UTC: A full refresh began.",
    ]


def test_the_timeline_tells_an_incident_in_order(estate):
    assert timeline(estate, broken_and_fixed, "event_at kind actor description") == [
        (at("08:30"), "change", None, "The runtime went from 17.2 to 17.3."),
        (at("09:00"), "edit", "deploy@example.com", "deploy@example.com edited the pipeline."),
        (at("09:00"), "change", None, "A full refresh began."),
        (at("09:01"), "failure", None, "An update failed: broken_and_fixed broke."),
        (at("09:06"), "failure", None, "A retry failed: broken_and_fixed broke."),
        (at("09:10"), "stop", "operator@example.com", "operator@example.com asked the pipeline to stop."),
        (at("09:20"), "edit", "on-call@example.com", "on-call@example.com edited the pipeline."),
        (at("09:40"), "recovery", None, "Recovered after 39 min and 2 failed updates."),
    ]


@scenario
def failing_before_the_future(log):
    run(log, "10:00", orders(ID, REGION))
    fail(log, "11:00", orders(ID, REGION))
    log.edit(at("12:30"))
    run(log, "13:00", orders(ID), runtime="18.0")


def test_nothing_after_the_clock_has_changed(estate):
    log = failing_before_the_future
    assert estate.one("alert_history", log, "what_changed") is None
    assert timeline(estate, log, "event_at kind") == [(at("11:01"), "failure"), (at("12:00"), "page")]


def test_a_late_definition_moves_a_change_to_its_own_update(duck):
    log = Log("late")
    define(log, "08:00", schema=schema("id", "region"))
    late = define(log, "09:00", schema=schema("id", "zone"))
    define(log, "10:00", schema=schema("id"))
    duck.use({"files": f"{duck.data}/*.jsonl"}).dbt("seed")
    found = []
    for number, events in enumerate(([event for event in log.events if event is not late], [late])):
        duck.put_file(f"{number}.jsonl", events)
        duck.run("+table_changes")
        found.append(column_changes(Estate(duck, None), log, "changed_at change_type name"))
    assert found[0] == [(at("10:00"), "column_removed", "region")]
    assert found[1] == [
        (at("09:00"), "column_added", "zone"),
        (at("09:00"), "column_removed", "region"),
        (at("10:00"), "column_removed", "zone"),
    ]
