"""A morning with a few faults, and tables that were refreshed in every way. The clock stands at 12:00."""

from tests.cases.stories import DENIED, fail, running, succeed
from tests.support.project import at
from tools.simulator.log import Flow, Log, gateway_flows, minutes

LOGS = []


def pipeline(name, settings=None, **config):
    log = Log(name, **config)
    log.settings = settings or {}
    LOGS.append(log)
    return log


def batch(table):
    return Flow(table, table, "batch")


def refresh(log, time, *tables, **flags):
    """It ends ten minutes later."""
    return succeed(log, at(time), flows=[batch(table) for table in tables], **flags)


def break_flow(log, time, broken, *sound):
    update = running(log, at(time), flows=[broken, *sound])
    for flow in sound:
        update.progress(at(time) + minutes(1), flow, "COMPLETED", rows={"output": 5})
    error = [(f"{log.name}Exception", f"{log.name} broke.")]
    update.progress(at(time) + minutes(2), broken, "FAILED", exceptions=error)
    update.state(at(time) + minutes(2), "FAILED", error)


fail(pipeline("billing", {"owner": "finance"}), at("09:00"), exceptions=DENIED)

sales = pipeline("sales", {"owner": "Sales"})
refresh(sales, "05:50", "main.sales.orders", "main.sales.items")
refresh(sales, "11:00", "main.sales.orders", "main.sales.items", validate_only=True)
break_flow(sales, "11:30", batch("main.sales.orders"), batch("main.sales.items"))

refresh(pipeline("archive", {"owner": "records"}), "10:50", "main.archive.items", "main.archive.Old Orders")
refresh(pipeline("copy", {"environment": "dev"}), "11:40", "dev.sales.orders", "dev.sales.drafts", "main.archive.items")
# Its log names no catalog or schema.
refresh(pipeline("bare"), "11:40", "items")

east, west = (Flow(name, "main.web.visits") for name in ("east", "west"))
web = pipeline("web")
succeed(web, at("01:00"), flows=[east, west])
break_flow(web, "11:30", east, west)

clicks, views = Flow("clicks", "main.web.clicks"), Flow("views", "main.web.views")
stream = running(pipeline("stream", continuous=True), at("02:00"), flows=[clicks, views])
stream.progress(at("11:50"), clicks, rows={"output": 5})
stream.progress(at("11:50"), views, rows={"output": 5}, metrics={"backlog_seconds": 3 * 3600})

gateway = pipeline("gateway", kind="INGESTION_GATEWAY").start(at("11:50")).state(at("11:50"), "RUNNING")
gateway.heartbeat(at("11:58"), gateway_flows("main.erp.stock")[1], 5)

# Only the extractor, which fills a staging table, has worked since 03:00.
EXTRACTOR = Flow("main.shop.extractor_erp_sales_dbo_orders_cdc_flow", "main.shop.cdc_staging_table")
APPLIER = Flow("main.shop.applier_main_shop_orders_cdc_flow", "main.shop.orders")
connect = running(pipeline("connect", kind="MANAGED_INGESTION", continuous=True), at("02:00"), flows=[])
connect.progress(at("03:00"), APPLIER, rows={"upserted": 1}, level="METRICS")
connect.progress(at("11:55"), EXTRACTOR, rows={"upserted": 1}, level="METRICS")

loading = running(pipeline("loading", kind="MANAGED_INGESTION", continuous=True), at("11:00"), flows=[])
loading.progress(at("11:55"), gateway_flows("main.erp.parts")[0], rows={"upserted": 1}, level="METRICS")
