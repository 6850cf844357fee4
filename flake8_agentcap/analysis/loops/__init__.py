"""Cycles written by hand: loops, recursions, runs that start themselves, and retries."""
