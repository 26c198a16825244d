"""The earlier name of `lakeflow-monitor report`."""
