"""The first simulated night: its cast, times and texts."""

from datetime import datetime

from tools.simulator.night import faults, look_alikes
from tools.simulator.night.background import add_bystanders
from tools.simulator.night.batch import HOUR, Batch
from tools.simulator.night.stage import Night, Role
from tools.simulator.triggered import LOST_COLUMN, NO_ACCESS, OUT_OF_MEMORY, TIMEOUT

OWNERS = ["finance", "growth", "logistics", "payments", "platform", "support"]
SUBJECTS = "baskets carriers catalogue coupons devices invoices loyalty parcels refunds reviews sessions stock tickets"
STORAGE = [
    (
        "AbfsRestOperationException",
        "Operation failed with status 503, ServerBusy: GET https://{account}.dfs.example.net/landing/{path}, "
        "request {request}",
    ),
    ("java.net.SocketTimeoutException", "Read timed out after 60000 ms from {account}.dfs.example.net:443"),
    (
        "SparkException",
        "[FAILED_READ_FILE.NO_HINT] Could not read abfss://landing@{account}.dfs.example.net/{path}/{request}.parquet",
    ),
    ("java.io.IOException", "Listing abfss://landing@{account}.dfs.example.net/{path} gave status 500 on 30 tries"),
]
SYNTAX = [("ParseException", "[PARSE_SYNTAX_ERROR] Syntax error at or near 'FORM', line 14.")]
TOKEN = [("SourceConnectionException", "The CRM answered 401 Unauthorized: the access token has expired.")]
REWRITTEN = [
    ("DeltaUnsupportedOperationException", "[DELTA_SOURCE_TABLE_IGNORE_CHANGES] Rows of the source were rewritten.")
]
EXPECTATION = [("ExpectationViolation", "[EXPECTATION_VIOLATION] A row broke a rule. Violated expectations: has_arm.")]
NO_TABLE = [("AnalysisException", "[TABLE_OR_VIEW_NOT_FOUND] The table `dev`.`scratch`.`rates` cannot be found.")]
ASSERTION = [("AssertionError", "Expected 3 rows and found 2.")]
LOGIN = "The source database refused the login of the replication user."


def first_night() -> Night:
    night = Night(1, datetime(2026, 3, 31, 22), OWNERS, SUBJECTS.split())
    orders = plant_faults(night)
    plant_look_alikes(night)
    source = next(batch for batch in add_bystanders(night, pipelines=126) if batch.every == HOUR)
    faults.column_dropped_upstream(orders, source, "region_code")
    return night.finish()


def plant_faults(night: Night) -> Batch:
    """Gives the pipeline that fails for a missing column."""
    crm = [
        Role("crm_accounts", "growth", 2, "22:40"),
        Role("crm_leads", "growth", 2, "01:05", tags_on_job=True),
        Role("crm_campaigns", "growth", None, "03:50"),
    ]
    chain = [Role(f"orders_{layer}", "finance", 1, "00:15", tags_on_job=True) for layer in ("bronze", "silver", "gold")]
    # Its name sounds like a test, and no tag says that it is production.
    unplaced = Role("ab_test_assignments", "growth", None, "23:45", environment=None, tags_on_job=True)
    faults.expired_credential(night, crm, "05:40", TOKEN)
    faults.paused_by_deploy(night, Role("fraud_scores", "payments", 1, "23:10", tags_on_job=True), "06:00")
    faults.lost_source(night, Role("erp", "finance", 1, "23:22"), "03:10", LOGIN)
    faults.false_mend(night, unplaced, "04:05", EXPECTATION)
    orders = faults.broken_chain(night, chain, "02:45", LOST_COLUMN)
    faults.crash_loop(night, Role("clickstream", "platform", 2, "00:48"), "04:20", 13, OUT_OF_MEMORY)
    faults.empty_load(night, Role("bank_settlements", "payments", 1, "01:20"), "05:15")
    victims = faults.storage_storm(night, "02:05", 120, 25, "04:50", STORAGE)
    faults.bad_deploy(night, Role("agent_workload", "support", 2, "03:12"), "06:25", SYNTAX, reads=victims[5])
    faults.hung_run(night, Role("route_plans", "logistics", 1, "03:35"), "06:50")
    faults.skipped_table(
        night,
        Role("warehouse_db", "logistics", 2, "04:26"),
        "07:10",
        "A column of {table} changed its type at the source. Run a full refresh of the table.",
    )
    faults.failed_then_paused(night, Role("usage_meters", "platform", 1, "04:40"), "07:45", REWRITTEN)
    return orders


def plant_look_alikes(night: Night) -> None:
    staging = [
        Role("fraud_scores", "payments", 1, "00:10", "staging"),
        Role("route_plans", "logistics", 1, "00:35", "staging", tags_on_job=True),
        Role("agent_workload", "support", 2, "01:12", "staging"),
    ]
    # A build sees two failures, and a retry that has only begun.
    look_alikes.mended_by_retry(night, Role("tax_rates", "finance", 1, "00:52"), 2, TIMEOUT)
    look_alikes.failing_copies(night, [Role("[dev sandbox] orders_gold", "finance", 1, "22:25", "dev")], NO_TABLE)
    look_alikes.failing_copies(night, staging, NO_ACCESS)
    look_alikes.dead_staging_gateway(night, Role("billing_db", "payments", 1, "01:40", "staging"), LOGIN)
    look_alikes.month_end(night, Role("ledger_close", "finance", 1, "23:00"), 30, 140, 135)
    look_alikes.full_refresh(night, Role("customer_profiles", "growth", 1, "22:50"), 250)
    look_alikes.slow_but_reporting(night, Role("call_transcripts", "support", 2, "02:30"), 35)
    look_alikes.failed_checks(night, Role("price_lists", "finance", 1, "22:05"), ASSERTION, SYNTAX)
    look_alikes.often_empty(night, Role("chargebacks", "payments", 1, "02:15"))
    look_alikes.new_column(night, Role("app_installs", "growth", 1, "05:23"))
    look_alikes.rescheduled(night, Role("depot_capacity", "logistics", 2, "22:15"))
    look_alikes.deleted(night, Role("legacy_surveys", "support", 2, "23:05"))
    look_alikes.restarted_stream(night, Role("card_events", "payments", 1, "23:24"), TIMEOUT)
    look_alikes.long_snapshot(night, Role("billing_db", "payments", 1, "00:30"), 240)
