"""The most model calls that one start of a loop can make. Only `--list` and `max-calls` import this."""
