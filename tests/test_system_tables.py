"""The optional marts, on simulated tables of the documented shape."""

from datetime import date
from functools import partial

import pytest

from tests.collection.logs import one_run
from tests.support.project import NOW
from tests.system_table.tables import put_inventory
from tools import ROOT
from tools.simulator.account import Account
from tools.simulator.log import Log

RECONCILES = "lakeflow_pipeline_costs_reconciles"
LOG, UNREAD = one_run(), Log("unread")
(UPDATE,) = LOG.truth.updates


def day(number, time="10:00"):
    return f"timestamp '2026-03-{number:02} {time}:00+00:00'"


def struct_in(project, **fields):
    if project.target == "spark":
        return "named_struct(" + ", ".join(f"'{name}', {value}" for name, value in fields.items()) + ")"
    return "{" + ", ".join(f"'{name}': {value}" for name, value in fields.items()) + "}"


def put_system_tables(project):
    struct = partial(struct_in, project)

    def used_by(*ids):
        pipeline, update = (f"'{each}'" if each else "cast(null as string)" for each in ids)
        return struct(dlt_pipeline_id=pipeline, dlt_update_id=update)

    run, no_update = used_by(LOG.id, UPDATE), used_by(LOG.id, None)
    job = struct(job_task=struct(job_id="'77'", job_task_run_id="'78'"))
    old_job = struct(job_task=struct(job_id="'88'", job_task_run_id="'89'"))
    tables = {
        "billing_usage": f"""(values
            ('DLT', 'AWS', {day(12)}, 3.0, {run}), ('DLT', 'AWS', {day(12)}, -3.0, {run}),
            ('DLT', 'AWS', {day(12)}, 2.5, {run}), ('DLT', 'AWS', {day(12)}, 1000.0, {no_update}),
            ('DLT', 'AWS', {day(7, "00:30")}, 1.0, {no_update}), ('DLT', 'AWS', {day(2)}, 50.0, {run}),
            ('UNPRICED', 'AWS', {day(12)}, 4.0, {no_update}), ('DLT', 'AWS', {day(12)}, 70.0, {used_by(None, None)}),
            ('DLT', 'GCP', {day(11, "23:00")}, 2.0, {used_by(UNREAD.id, "unknown")})
        ) as t (sku_name, cloud, usage_start_time, usage_quantity, usage_metadata)""",
        "list_prices": f"""(values
            ('DLT', 'AWS', 'USD', {day(1)}, {day(12)}, {struct(default=9.0)}),
            ('DLT', 'AWS', 'USD', {day(12)}, null, {struct(default=0.4)}),
            ('DLT', 'GCP', 'USD', {day(1)}, null, {struct(default=8.0)}),
            ('DLT', 'GCP', 'USD', {day(2)}, null, {struct(default=7.0)}),
            ('DLT', 'GCP', 'EUR', {day(1)}, null, {struct(default=6.0)})
        ) as t (sku_name, cloud, currency_code, price_start_time, price_end_time, pricing)""",
        "update_timeline": f"""(values
            ('{LOG.id}', '{UPDATE}', {day(12)}, {job}), ('{LOG.id}', '{UPDATE}', {day(12)}, {job}),
            ('{LOG.id}', '{UPDATE}', {day(2)}, {old_job})
        ) as t (pipeline_id, update_id, period_start_time, trigger_details)""",
    }
    account = Account()
    account.change_pipeline(UNREAD, tags={"owner": "tagged"})
    account.tables = {"pipelines": account.tables["pipelines"]}
    put_inventory(project, account)
    for name, rows in tables.items():
        project.query(f"create view {project.raw}.{name} as select * from {rows}")
        project.set(**{f"{name}_table": f"{project.raw}.{name}"})


def picked(rows, columns):
    return [tuple(row[name] for name in columns.split()) for row in rows]


def on_the_dashboard(project, dataset):
    sql = (ROOT / f"resources/dashboard/{dataset}.sql").read_text().replace("current_timestamp()", f"timestamp '{NOW}'")
    return project.query(sql.replace("dashboard_costs", f"{project.schema}.dashboard_costs"))


def test_costs_equal_the_bill_of_the_last_days_and_an_update_has_its_job(project):
    project.use({"table": project.put_table("log", LOG.events)}, system_table_days=5, audit=True)
    put_system_tables(project)
    marts = ("+update_costs", "+update_jobs", "+pipeline_costs", "dashboard_costs")
    project.dbt("run", "--select", *marts, parse=True)
    assert picked(project.rows("update_costs"), "usage_quantity list_cost pipeline_name") == [(2.5, 1.0, LOG.name)]
    assert picked(project.rows("update_jobs"), "job_id job_task_run_id pipeline_name") == [("77", "78", LOG.name)]

    columns = "usage_date pipeline_name owner has_log currency_code usage_quantity list_cost list_cost_outside_updates"
    assert set(picked(project.rows("pipeline_costs"), columns)) == {
        (date(2026, 3, 7), LOG.name, None, True, "USD", 1, 9, 9),
        (date(2026, 3, 11), "unread", "tagged", False, "USD", 2, 14, 0),
        (date(2026, 3, 12), LOG.name, None, True, "USD", 1002.5, 401, 400),
        (date(2026, 3, 12), LOG.name, None, True, None, 4, None, None),
    }
    totals = [(LOG.name, 410), ("unread", 14), (LOG.name, None)]
    assert picked(on_the_dashboard(project, "cost_totals"), "pipeline_name list_cost") == totals
    assert sum(row["list_cost"] for row in on_the_dashboard(project, "costs")) == 424

    compiled = project.dbt("compile", "--select", "costliest_pipelines", RECONCILES, parse=True).compiled
    costliest = project.query(compiled["costliest_pipelines"])
    assert picked(costliest, "pipeline_name list_cost") == totals
    assert costliest[0]["cost_share"] == pytest.approx(410 / 424)

    assert project.query(compiled[RECONCILES]) == []
    project.query(f"""create or replace view {project.schema}.pipeline_costs as
        select * from {project.schema}.dashboard_costs where currency_code is not null""")
    assert picked(project.query(compiled[RECONCILES]), "pipeline_id") == [(LOG.id,)]

    # So far the prices had no field for offers. Now AWS has a quarter off, and GCP has none.
    offer = struct_in(project, default="case when cloud = 'AWS' then pricing.default * 0.75 end")
    pricing = struct_in(project, default="pricing.default", effective_list=offer)
    project.query(f"""create view {project.raw}.offers as
        select sku_name, cloud, currency_code, price_start_time, price_end_time, {pricing} as pricing
        from {project.raw}.list_prices""")
    project.set(list_prices_table=f"{project.raw}.offers").run("update_costs", "dashboard_costs", parse=True)
    assert picked(project.rows("update_costs"), "list_cost") == [(pytest.approx(0.75),)]
    assert [row["list_cost"] for row in on_the_dashboard(project, "cost_totals")] == [307.5, 14, None]
