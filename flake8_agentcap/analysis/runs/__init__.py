"""Loops that a framework runs: what caps them, what only looks like a cap, and how to repair them."""
