"""The kinds of harm that a call can do, and what may stand in the way."""

from typing import Literal, NamedTuple

RUNS, DELETES_MANY, DELETES_ONE = "runs", "deletes many", "deletes one"
Guard = Literal["none", "unproven", "limit", "approval", "sandbox"]
WEAKEST_FIRST: tuple[Guard, ...] = ("none", "unproven", "limit", "approval", "sandbox")


class Harm(NamedTuple):
    kind: str
    how: str  # in a message, after the tool's name
    power: str = "delete"  # or "shell", "code", "sql"
    guard: Guard = "none"


WRITTEN_SQL = Harm(DELETES_MANY, "runs SQL that the model writes", "sql")
BY_FILTER = Harm(DELETES_MANY, "deletes whatever matches a filter")


def weakest(*guards: Guard) -> Guard:
    return min(guards, key=WEAKEST_FIRST.index, default="none")


def strongest(*guards: Guard) -> Guard:
    return max(guards, key=WEAKEST_FIRST.index, default="none")
