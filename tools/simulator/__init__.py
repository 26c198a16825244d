"""Simulated Lakeflow event logs, with the truth about them."""
