"""The logs of the one build that these tests share."""

from tests.support.project import at
from tools.simulator.log import Flow, Log, gateway_flows, seconds

ORDERS = Flow("main.shop.orders", "main.shop.orders")
PASSWORD = "correct-horse-7"
MARKUP = "{{ 7 * 7 }} ${HOME} it's <b>né</b>"

orders = Log("orders")
early = orders.start(at("08:00"))
early.progress(at("08:01"), ORDERS, rows={"upserted": 1000})
early.state(at("08:02"), "COMPLETED")
recent = orders.start(at("11:10")).state(at("11:10"), "WAITING_FOR_RESOURCES").state(at("11:11"), "INITIALIZING")
recent.state(at("11:11:30"), "RUNNING")
recent.progress(at("11:12"), ORDERS, rows={"upserted": 30, "deleted": 2}, dropped=4)
recent.progress(at("11:13"), ORDERS, "COMPLETED", rows={"upserted": 12})
recent.state(at("11:15"), "COMPLETED")

billing = Log("billing")
failed = billing.start(at("11:20")).state(at("11:21"), "FAILED", [("SQLException", f"{MARKUP} password={PASSWORD}")])

# More tables than one request holds, and errors that are too many, and then too long, for one.
gateway = Log("gateway", kind="INGESTION_GATEWAY")
TABLES = {f"main.erp.t{number}": number + 1 for number in range(450)}
streaming = gateway.start(at("11:30")).state(at("11:30"), "RUNNING")
for table, rows in TABLES.items():
    streaming.heartbeat(at("11:58"), gateway_flows(table)[1], rows, metrics={"backlog_bytes": rows * 10})
for number in range(1300):
    text = "語" * 6000 if number > 1240 else "Lost."
    streaming.emit(at("11:40") + seconds(number // 3), "cluster", level="ERROR", message=text, exceptions=[("E", text)])

LOGS = [orders, billing, gateway]


def error_ids(*logs):
    return sorted(event["id"] for log in logs for event in log.events if event["level"] == "ERROR")
