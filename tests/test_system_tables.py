"""The optional marts, on simulated tables of the documented shape."""

from tests.collection.logs import one_run


def test_cost_and_job_of_an_update_from_the_last_days_alone(project):
    log = one_run()
    (update,) = log.truth.updates

    def struct(**fields):
        if project.target == "spark":
            return "named_struct(" + ", ".join(f"'{name}', {value}" for name, value in fields.items()) + ")"
        return "{" + ", ".join(f"'{name}': {value}" for name, value in fields.items()) + "}"

    def day(number):
        return f"timestamp '2026-03-{number:02} 10:00:00'"

    owner = struct(dlt_pipeline_id=f"'{log.id}'", dlt_update_id=f"'{update}'")
    no_update = struct(dlt_pipeline_id=f"'{log.id}'", dlt_update_id="cast(null as string)")
    job = struct(job_task=struct(job_id="'77'", job_task_run_id="'78'"))
    old_job = struct(job_task=struct(job_id="'88'", job_task_run_id="'89'"))
    tables = {
        "billing_usage": f"""(values
            ('DLT', 'AWS', {day(12)}, 3.0, {owner}), ('DLT', 'AWS', {day(12)}, -3.0, {owner}),
            ('DLT', 'AWS', {day(12)}, 2.5, {owner}), ('DLT', 'AWS', {day(12)}, 9.0, {no_update}),
            ('DLT', 'AWS', {day(2)}, 50.0, {owner})
        ) as t (sku_name, cloud, usage_start_time, usage_quantity, usage_metadata)""",
        "list_prices": f"""(values
            ('DLT', 'AWS', 'USD', {day(1)}, {day(12)}, {struct(default=9.0)}),
            ('DLT', 'AWS', 'USD', {day(12)}, null, {struct(default=0.4)}),
            ('DLT', 'GCP', 'USD', {day(1)}, null, {struct(default=7.0)})
        ) as t (sku_name, cloud, currency_code, price_start_time, price_end_time, pricing)""",
        "update_timeline": f"""(values
            ('{log.id}', '{update}', {day(12)}, {job}), ('{log.id}', '{update}', {day(12)}, {job}),
            ('{log.id}', '{update}', {day(2)}, {old_job})
        ) as t (pipeline_id, update_id, period_start_time, trigger_details)""",
    }
    project.use({"table": project.put_table("log", log.events)}, system_table_days=5)
    for name, rows in tables.items():
        project.query(f"create view {project.raw}.{name} as select * from {rows}")
        project.set(**{f"{name}_table": f"{project.raw}.{name}"})
    project.dbt("run", "--select", "+update_costs", "+update_jobs", parse=True)
    assert [(row["usage_quantity"], row["list_cost"]) for row in project.rows("update_costs")] == [(2.5, 1.0)]
    assert [(row["job_id"], row["job_task_run_id"]) for row in project.rows("update_jobs")] == [("77", "78")]
