"""The settings of the spark target, on Spark."""


def test_a_join_to_one_row_does_not_hold_a_large_page_of_the_heap(spark):
    """An audit makes a hundred or more such joins, on many threads. At 64 MB each they run it out of memory."""
    names = "(select cast(id as string) as name from range(1))"
    joined = spark.sql(f"select /*+ broadcast(small) */ name from {names} as large join {names} as small using (name)")
    assert [row.name for row in joined.collect()] == ["0"]

    plan = joined._jdf.queryExecution().executedPlan()
    broadcast = plan.children().head().right()
    assert broadcast.nodeName() == "BroadcastExchange"
    assert 0 < broadcast.metrics().apply("dataSize").value() < 2 * 2**20
