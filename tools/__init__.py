"""Python that serves the SQL: the fleet simulator, the benchmark and the report."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
