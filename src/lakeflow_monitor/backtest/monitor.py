"""Copies what a backtest needs out of a monitor, which it only reads."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from lakeflow_monitor import CommandError
from lakeflow_monitor.warehouse import PACKAGE, Row, Warehouse

EVENTS = "stg_lakeflow__events"
# The events are the staged ones, which are parsed and masked already.
COPIED = (EVENTS, "int_lakeflow__collection_state", "stg_lakeflow__inventory", "alert_snoozes")


@dataclass
class Copy:
    first_event_at: datetime
    last_seen_at: datetime
    files: dict[str, Path]
    package: Path
    # By the name of the package's seed that each is, or replaces.
    seeds: dict[str, Path]
    settings: list[Row]
    vars: dict[str, Any]


class Monitor(Warehouse):
    def copy_to(self, folder: Path) -> Copy:
        (span,) = self.rows("backtest_span")
        if span["first_event_at"] is None or span["first_event_at"] > span["last_seen_at"]:
            raise CommandError("The monitor holds no events to replay. Run lakeflow-monitor preview, or dbt build.")
        if not span["is_current"]:
            raise CommandError("The monitor was built by an earlier release. Run dbt build, which upgrades it.")
        settings = self.call("backtest_settings")
        if unread := [row["reading_problem"] for row in settings if row["refused_text"] == "*"]:
            raise CommandError(unread[0])
        return Copy(
            span["first_event_at"],
            span["last_seen_at"],
            files={name: self._export(name, folder) for name in COPIED},
            package=Path(self._config.load_dependencies()[PACKAGE].project_root),
            seeds=self._seeds(),
            settings=settings,
            vars=self.call("backtest_vars"),
        )

    def _export(self, model: str, folder: Path) -> Path:
        if self._adapter.type() == "duckdb":
            path = folder / f"{model}.parquet"
            self.call("backtest_export", model_name=model, path=str(path))
            return path
        path = folder / f"{model}.jsonl"
        pages = self.rows("backtest_pages") if model == EVENTS else [{}]
        with path.open("w", encoding="utf-8", errors="replace") as file:
            for page in pages:
                file.writelines(f"{row['row_json']}\n" for row in self.rows("backtest_rows", model_name=model, **page))
        return path

    def _seeds(self) -> dict[str, Path]:
        """As in seed_cells, the project's own file replaces the package's, and the demo has settings of its own."""
        seeds = {}
        for name in ("pipeline_settings", "error_categories"):
            wanted = "sample_settings" if name == "pipeline_settings" and self.call("is_demo") else name
            ids = [f"seed.{package}.{wanted}" for package in (self._config.project_name, PACKAGE)]
            if node := next((self._manifest.nodes[key] for key in ids if key in self._manifest.nodes), None):
                seeds[name] = Path(node.root_path, node.original_file_path)
        return seeds
