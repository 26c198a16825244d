"""The usual design: one stream per log into one table, then a summary of that whole table."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

SUMMARY = """
    create or replace table {schema}.events_summary using delta as
    with parsed as (
        select
            origin.pipeline_id,
            origin.pipeline_name,
            origin.update_id,
            origin.flow_name,
            timestamp,
            from_json(details, '
                create_update struct<cause: string, full_refresh: boolean>,
                update_progress struct<state: string>,
                flow_progress struct<
                    metrics: struct<num_output_rows: bigint, num_upserted_rows: bigint, num_deleted_rows: bigint>,
                    data_quality: struct<dropped_records: bigint>
                >') as payload
        from {schema}.event_archive
        where origin.update_id is not null
    )

    select
        pipeline_id,
        update_id,
        max(pipeline_name) as pipeline_name,
        max_by(payload.update_progress.state, timestamp)
            filter (where payload.update_progress is not null) as run_status,
        max(payload.create_update.cause) as trigger_cause,
        min(timestamp) as run_start_time,
        max(timestamp) as run_end_time,
        size(collect_set(flow_name)) as tables_processed,
        sum(
            coalesce(payload.flow_progress.metrics.num_output_rows, 0)
            + coalesce(payload.flow_progress.metrics.num_upserted_rows, 0)
            + coalesce(payload.flow_progress.metrics.num_deleted_rows, 0)
        ) as total_rows_affected,
        sum(payload.flow_progress.data_quality.dropped_records) as total_dropped_records
    from parsed
    group by pipeline_id, update_id
"""


class Baseline:
    schema = "baseline"

    def __init__(self, spark: Any, tables: list[str], checkpoints: Path) -> None:
        self.spark = spark
        self.tables = tables
        self.checkpoints = checkpoints
        spark.sql(f"create schema {self.schema}")
        spark.sql(f"create table {self.schema}.event_archive using delta as select * from {tables[0]} where false")
        self.location = spark.sql(f"describe detail {self.schema}.event_archive").first().location

    def stream(self) -> None:
        def drain(table: str) -> None:
            writer = self.spark.readStream.table(table).writeStream.trigger(availableNow=True)
            writer = writer.option("checkpointLocation", str(self.checkpoints / table))
            writer.format("delta").start(self.location).awaitTermination()

        with ThreadPoolExecutor(10) as pool:
            list(pool.map(drain, self.tables))

    def summarise(self) -> None:
        self.spark.sql(SUMMARY.format(schema=self.schema))
