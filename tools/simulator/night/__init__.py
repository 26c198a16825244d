"""Simulated bad nights, each with what on-call would want from it.

The wants are model-written, before any build and without sight of the monitor's rules. Never fit one to an output.
"""
