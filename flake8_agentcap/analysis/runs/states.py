"""What is known of one limit, and how several combine."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from flake8_agentcap.catalog.model import Cap, Option, Unit
from flake8_agentcap.semantic.inference import expressions, members
from flake8_agentcap.semantic.inference.values import BoundExpr, External, Invocation, Unknown, Value


class State(IntEnum):
    """Of several limits that each end the loop, the highest counts."""

    ABSENT = 0
    HUGE = 1
    OFF = 2
    IGNORED = 3
    UNKNOWN = 4
    SET = 5


class Reading(NamedTuple):
    state: State
    cap: Cap | None = None
    option: Option | None = None
    holder: Invocation | None = None  # the call that takes the option
    origin: BoundExpr | None = None  # where the value is written
    amount: float | None = None
    unit: Unit = "turns"  # of the amount
    note: str = ""  # the value as written, or why it is unknown or ignored
    remedy: str = ""  # what makes an ignored limit work where it stands
    inner: Reading | None = None  # within a condition: the limiter's own option
    name: str = ""  # what to call it, where the option does not say

    @property
    def label(self) -> str:
        return self.name or (self.option.label if self.option else "")

    @property
    def innermost(self) -> Reading:
        return self if self.inner is None else self.inner.innermost


NOT_SET = Reading(State.ABSENT)


def unknown(value: Value) -> Reading:
    reason = members.external_unknown(value) if isinstance(value, External) else value
    return Reading(State.UNKNOWN, note=(reason if isinstance(reason, Unknown) else expressions.COMPUTED).reason)


def strongest(readings: Iterable[Reading]) -> Reading:
    """Of limits that each end the loop."""
    return max(readings, key=_strength, default=NOT_SET)


def _strength(reading: Reading) -> tuple[float, ...]:
    """Among working caps: one that survives a resumed run, then the fewest turns, then the first with an amount."""
    if reading.state is not State.SET:
        return (reading.state,)
    cap = reading.innermost.cap
    turns = reading.amount if reading.unit == "turns" else None
    return reading.state, bool(cap and cap.lasts), turns is not None, -(turns or 0), reading.amount is not None


def either(readings: list[Reading]) -> Reading:
    """The reading of a value that may be any of these."""
    best = strongest(readings)
    if best.state is not State.SET:
        return best
    if all(reading.state is State.SET for reading in readings):
        return loosest(readings)
    doubt = next((reading for reading in readings if reading.state is State.UNKNOWN), None)
    return doubt or best._replace(state=State.UNKNOWN, note="it is set on some paths only")


def loosest(readings: list[Reading]) -> Reading:
    return max(readings, key=lambda reading: reading.amount or 0)
