"""Python that serves the SQL: the fleet simulator, the benchmark and the report."""
