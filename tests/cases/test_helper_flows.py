"""Connect's helper flows count no rows, and lose no failure. The clock stands at 12:00."""

import pytest

from tests.cases.stories import DENIED, running, verdict
from tests.support.estate import scenario
from tests.support.project import at
from tools.simulator.log import Flow, gateway_flows

gateway = scenario(kind="INGESTION_GATEWAY")
connector = scenario(kind="MANAGED_INGESTION", catalog="main", schema="shop")
CDC = gateway_flows("main.sales.orders")[1]
ORDERS = "main.shop.orders"
EXTRACTOR = Flow("main.shop.extractor_erp_sales_dbo_orders_cdc_flow", "main.shop.cdc_staging_table")
STAGING = Flow("main.shop.cdc_staging_table", "main.shop.cdc_staging_table")
APPLIER = Flow("main.shop.applier_main_shop_orders_cdc_flow", ORDERS)


def move_40(log, flows, defined=(), origins=None):
    update = running(log, at("11:00"), flows=defined)
    for flow in flows:
        update.progress(at("11:05"), flow, "COMPLETED", rows={"upserted": 40}, **(origins or {}).get(flow, {}))
    update.state(at("11:06"), "COMPLETED")


@connector
def integrated_cdc(log):
    move_40(log, [EXTRACTOR, STAGING, APPLIER], defined=[EXTRACTOR, STAGING, APPLIER])


@scenario
def integrated_cdc_of_no_type(log):
    move_40(log, [EXTRACTOR, STAGING, APPLIER])


@connector
def integrated_cdc_with_origins(log):
    origins = {EXTRACTOR: {"dataset_name": "sales.dbo.orders"}, APPLIER: {"dataset_name": "orders"}}
    move_40(log, [EXTRACTOR, STAGING, APPLIER], origins=origins)


@connector
def query_connector(log):
    upsert, delete, staging = (Flow(f"main.shop.main_shop_orders_{end}", "") for end in ("upsert", "delete", "staging"))
    update = log.start(at("11:00"))
    update.progress(at("11:02"), staging, "COMPLETED", metrics={"executor_time_ms": 900})
    update.progress(at("11:05"), upsert, "COMPLETED", rows={"upserted": 37})
    update.progress(at("11:05"), delete, "COMPLETED", rows={"deleted": 3})
    update.state(at("11:06"), "COMPLETED")


@gateway
def snapshot_by_an_extractor(log):
    update = running(log, at("11:50"), flows=[])
    update.progress(
        at("11:55"), Flow("main.shop.extractor_erp_sales_dbo_orders_snapshot_flow", ""), rows={"upserted": 30}
    )
    update.progress(at("11:55"), STAGING, rows={"upserted": 40})
    update.heartbeat(at("11:55"), gateway_flows(ORDERS)[1], 10)


@pytest.mark.parametrize(
    "log",
    [integrated_cdc, integrated_cdc_of_no_type, integrated_cdc_with_origins, query_connector, snapshot_by_an_extractor],
    ids=lambda log: log.name,
)
def test_40_changes_are_40_rows_in_one_table(estate, log):
    assert estate.one("events_summary", log, "tables_processed total_rows_affected") == (1, 40)
    for model in ("table_progress", "flow_runs", "table_throughput"):
        rows = estate.rows(model, log)
        assert {row["table_name"] for row in rows} - {None} == {ORDERS}, model
        assert sum((row["rows_upserted"] or 0) + (row["rows_deleted"] or 0) for row in rows) == 40, model
    assert estate.one("dropped_rows_daily", log, "table_name rows_affected") == (ORDERS, 40)
    assert set(estate.pick("table_lineage", log, "table_name")) <= {ORDERS}


OWN_NAMES = ["extractor_log", "orders", "orders_delete", "orders_staging"]


@scenario(catalog="main", schema="shop")
def own_names(log):
    move_40(log, [Flow(name, "") for name in [*OWN_NAMES, "orders_upsert", "extractor_run_error_log_cdc_flow"]])


@connector
def ingests_such_names(log):
    move_40(log, [Flow(name, "") for name in OWN_NAMES])


def test_a_users_table_may_have_a_helpers_name(estate):
    for log, names in (
        (ingests_such_names, OWN_NAMES),
        (own_names, [*OWN_NAMES, "orders_upsert", "extractor_run_error_log"]),
    ):
        found = estate.pick("table_progress", log, "table_name rows_upserted")
        assert found == sorted(((f"main.shop.{name}", 40) for name in names), key=str)


def break_helper(log, helper, *others):
    update = running(log, at("10:00"), flows=[])
    for flow in others:
        update.progress(at("11:58"), flow, rows={"upserted": 1}, level="METRICS")
    update.progress(at("11:00"), helper, "FAILED", exceptions=DENIED)
    return update


@scenario(kind="MANAGED_INGESTION", continuous=True)
def failed_extractor(log):
    break_helper(log, EXTRACTOR, APPLIER)


@gateway
def failed_staging(log):
    break_helper(log, STAGING, CDC)


@gateway
def mended_staging(log):
    break_helper(log, STAGING, CDC).progress(at("11:02"), STAGING)


@connector
def failed_with_its_extractor(log):
    update = running(log, at("10:00"), flows=[EXTRACTOR, APPLIER])
    update.progress(at("10:01"), EXTRACTOR, "FAILED", exceptions=DENIED)
    update.state(at("10:02"), "FAILED")


def test_a_helpers_failure_is_not_lost(estate):
    for log, table in (failed_extractor, ORDERS), (failed_staging, STAGING.name), (failed_with_its_extractor, None):
        (alert,) = estate.rows("alerts", log)
        assert alert["severity"] == "page"
        assert DENIED[0][1] in alert["reason"]
        assert table in (None, alert["table_name"])
    assert estate.pick("table_progress", failed_staging, "table_name") == [CDC.table]
    assert verdict(estate, mended_staging) == ("healthy",)
