"""What cannot be rebuilt can gain a column."""

from tests.collection.logs import ids, one_run

LEDGERS = {"event_archive": "extra_columns", "int_lakeflow__export_positions": "finished_at"}


def test_a_ledger_gains_the_columns_that_its_model_declares_and_keeps_its_rows(duck):
    def types(table):
        return {row["column_name"]: row["column_type"] for row in duck.query(f"describe {table}")}

    log, newer = one_run(), one_run("newer")
    duck.use({"table": duck.put_table("log", log.events)}).run("+event_archive", *LEDGERS)
    duck.query("insert into int_lakeflow__export_positions (destination) values ('collector')")
    for table, column in LEDGERS.items():
        duck.query(f"alter table {table} drop column {column}")

    duck.use({"table": duck.put_table("newer", newer.events)}).run("+event_archive", *LEDGERS)
    assert [types(table)[column] for table, column in LEDGERS.items()] == ["VARCHAR", "TIMESTAMP"]
    assert duck.event_ids() == ids(log, newer)
    assert [row["destination"] for row in duck.rows("int_lakeflow__export_positions")] == ["collector"]
