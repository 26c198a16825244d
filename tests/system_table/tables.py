"""Puts a simulated account's system tables into a project's database."""

from tools.simulator.account import COLUMNS, sql_type

VERDICTS = ("+alerts", "+run_health", "+events_summary", "+settings_problems")


def put_inventory(project, account, without=()):
    """Creates the four tables, less the columns in `without`, and names them in the vars."""
    project.query(f"create schema if not exists {project.raw}")
    for name, rows in account.tables.items():
        path, table = project.put_file(f"tables/{name}.jsonl", rows), f"{project.raw}.{name}"
        shape = {column: kind for column, kind in COLUMNS[name].items() if column not in without}
        if project.target == "duckdb":
            types = {column: sql_type(kind, False) for column, kind in shape.items()}
            project.query(f"create or replace table {table} as from read_json('{path}', columns = {types})")
        else:
            columns = ", ".join(f"`{column}` {sql_type(kind, True)}" for column, kind in shape.items())
            project.spark.read.schema(columns).json(path).write.saveAsTable(table, format="parquet")
        project.set(**{f"{name}_table": table})


def put_feed(project, name, rows):
    without = "exclude" if project.target == "duckdb" else "except"
    table = project.put_table(name, rows, f"* {without} (timestamp), timestamp as event_time")
    return {"system_table": table, "name": name}
