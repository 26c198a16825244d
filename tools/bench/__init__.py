"""The benchmark. Its logs are simulated, and nothing in it runs on Databricks.

A scheduled build gets the next 10,000 events. One warms up, and the figure is the median of the next three, which can
differ by a third. First builds and sweeps are timed once. No time is shown unless the numbers of events, updates and
rows equal the simulator's.
"""
