"""Measures agentcap beside other commands: `python -m benchmarks --help`."""
