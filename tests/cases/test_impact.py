"""table_impact: what lies downstream of a table."""

from tests.cases import test_gateways as gateways
from tests.cases.stories import running, succeed
from tests.support.estate import SCENARIOS, scenario
from tests.support.project import at
from tools.simulator.log import Flow, Log


def table(schema, name, *inputs):
    return Flow(name, f"lake.{schema}.{name}", inputs=inputs)


def downstream(estate, log, name, columns="steps"):
    rows = [row for row in estate.rows("table_impact", log) if row["table_name"].endswith(f".{name}")]
    found = [(row["downstream_table_name"].split(".")[-1], *(row[each] for each in columns.split())) for row in rows]
    return sorted(found)


@scenario(catalog="lake", schema="stock")
def diamond(log):
    """parts feeds north, and south through a view. Both feed totals. An older update had one more table."""
    log.settings["owner"] = "supply"
    parts = table("stock", "parts")
    succeed(log, at("09:00"), flows=[parts, table("stock", "removed", "parts")])
    flows = [parts, table("stock", "north", "parts"), table("stock", "south", "lookup")]
    update = succeed(log, at("10:00"), flows=[*flows, table("stock", "totals", "north", "`south`")])
    update.define_rules(at("10:00"), "lookup", "VIEW")
    view = {"output_dataset": "lookup", "flow_type": "COMPLETE", "input_datasets": ["parts"]}
    update.emit(at("10:00"), "flow_definition", view, flow_name="lookup")
    succeed(log, at("11:00"), flows=[parts], refresh_selection=["parts"])


@scenario(catalog="lake", schema="board")
def reads_by_full_name(log):
    """Its own `north` is another table than the diamond's. What the log shows outranks its depends_on."""
    log.settings.update(owner="board", depends_on="diamond")
    flows = [table("board", "kpis", "Lake.Stock.Totals"), table("board", "north"), table("board", "map", "north")]
    succeed(log, at("11:00"), flows=flows)


@scenario
def only_declares(log):
    log.settings["depends_on"] = "reads_by_full_name"
    succeed(log, at("11:00"), flows=[table("mail", "letters")])


REPLACED = Log("only_declares", key="old")
succeed(REPLACED, at("08:00"), flows=[table("mail", "drafts", "lake.stock.parts")])
SCENARIOS.append(REPLACED)


def test_impact_goes_through_views_and_pipelines_once_by_the_shortest_path(estate):
    assert downstream(estate, diamond, "parts", "steps downstream_owner is_assumed") == [
        ("kpis", 3, "board", False),
        ("letters", 4, None, True),
        ("north", 1, "supply", False),
        ("south", 1, "supply", False),
        ("totals", 2, "supply", False),
    ]
    assert downstream(estate, diamond, "lookup") == []


def test_depends_on_links_every_table_where_nothing_better_is_known(estate):
    assert downstream(estate, reads_by_full_name, "north", "steps is_assumed") == [
        ("letters", 1, True),
        ("map", 1, False),
    ]


@scenario
def start_of_two_routes(log):
    succeed(log, at("11:00"), flows=[table("routes", "start")])


@scenario
def long_route(log):
    flows = [table("routes", "first", "lake.routes.start"), table("routes", "second", "first")]
    succeed(log, at("11:00"), flows=flows)


@scenario
def where_routes_meet(log):
    log.settings["depends_on"] = "start_of_two_routes"
    succeed(log, at("11:00"), flows=[table("routes", "meeting", "lake.routes.second"), table("routes", "aside")])


@scenario
def beyond_the_routes(log):
    succeed(log, at("11:00"), flows=[table("routes", "beyond", "lake.routes.meeting")])


def test_a_long_known_path_confirms_a_short_assumed_one_and_what_follows_it(estate):
    assert downstream(estate, start_of_two_routes, "start", "steps is_assumed") == [
        ("aside", 1, True),
        ("beyond", 2, False),
        ("first", 1, False),
        ("meeting", 1, False),
        ("second", 2, False),
    ]


@scenario
def edit_that_never_ran(log):
    sources = [table("edit", "old"), table("edit", "new")]
    succeed(log, at("09:00"), flows=[*sources, table("edit", "result", "old")])
    update = log.start(at("10:00"))
    update.define(at("10:00"), *sources, table("edit", "result", "new"))
    update.state(at("10:01"), "FAILED")


def test_lineage_and_impact_both_keep_the_definition_that_last_ran(estate):
    assert estate.pick("table_lineage", edit_that_never_ran, "input_name", flow_name="result") == ["old"]
    assert downstream(estate, edit_that_never_ran, "old") == [("result", 1)]
    assert downstream(estate, edit_that_never_ran, "new") == []


@scenario
def ring(log):
    succeed(log, at("11:00"), flows=[table("ring", name, source) for name, source in ("ac", "ba", "cb")])


@scenario
def long_chain(log):
    succeed(log, at("11:00"), flows=[table("chain", f"t{index:02}", f"t{index - 1:02}") for index in range(18)])


@scenario
def broken_in_the_middle(log):
    flows = [table("mid", "top"), table("mid", "middle", "top"), table("mid", "bottom", "middle")]
    succeed(log, at("09:00"), flows=flows)
    update = running(log, at("10:00"), flows=flows)
    update.progress(at("10:01"), flows[1], "FAILED")
    update.state(at("10:01"), "FAILED")


def test_a_failed_update_keeps_the_links(estate):
    assert downstream(estate, broken_in_the_middle, "top") == [("bottom", 2), ("middle", 1)]


def test_a_cycle_ends_and_a_chain_is_followed_for_sixteen_links(estate):
    assert downstream(estate, ring, "a") == [("b", 1), ("c", 2)]
    assert downstream(estate, long_chain, "t00") == [(f"t{index:02}", index) for index in range(1, 17)]


@gateways.gateway
def ticket_gateway(log):
    gateways.beat(gateways.running(log, "11:50"), gateways.cdc("tickets"), "11:50")


@scenario
def ticket_ingestion(log):
    log.settings["paired_gateway"] = "ticket_gateway"
    succeed(log, at("11:00"), flows=[Flow("tickets", "main.sales.tickets")])


@scenario
def ticket_report(log):
    succeed(log, at("11:00"), flows=[table("help", "queues", "main.sales.tickets")])


def test_a_gateway_reaches_readers_through_its_ingestion_pipeline(estate):
    assert downstream(estate, ticket_gateway, "tickets", "steps downstream_pipeline_name") == [
        ("queues", 2, "ticket_report"),
        ("tickets", 1, "ticket_ingestion"),
    ]
