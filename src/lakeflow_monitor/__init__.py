"""Carries what the dbt package lakeflow_monitor has worked out to people and to other systems."""


class CommandError(Exception):
    """Ends the command. Its text gives the cause and the fix, and holds no secret."""
