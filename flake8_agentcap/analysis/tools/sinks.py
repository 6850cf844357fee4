"""The kinds of harm that a call can do."""

from typing import NamedTuple

RUNS, DELETES_MANY, DELETES_ONE = "runs", "deletes many", "deletes one"


class Harm(NamedTuple):
    kind: str
    how: str  # in a message, after the tool's name


WRITTEN_SQL = Harm(DELETES_MANY, "runs SQL that the model writes")
BY_FILTER = Harm(DELETES_MANY, "deletes whatever matches a filter")
