"""What is known of one limit, and how several combine."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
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
    joined: tuple[Reading, ...] | None = None  # where it stands for several limits: those that hold on every path
    gap: Reading | None = None  # where it is set on some paths only: what the others have

    @property
    def limits(self) -> tuple[Reading, ...]:
        """Each working limit within it."""
        if self.state is not State.SET:
            return ()
        return (self,) if self.joined is None else self.joined

    @property
    def label(self) -> str:
        return self.name or (self.option.label if self.option else "")

    @property
    def measure(self) -> str:
        """Its unit as `require` names it."""
        return "seconds" if self.unit == "milliseconds" else self.unit

    @property
    def size(self) -> float:
        """Its amount in that unit. One that the source does not show may be any."""
        if self.amount is None:
            return math.inf
        return self.amount / 1000 if self.unit == "milliseconds" else self.amount

    @property
    def innermost(self) -> Reading:
        return self if self.inner is None else self.inner.innermost


NOT_SET = Reading(State.ABSENT)


def unknown(value: Value) -> Reading:
    reason = members.external_unknown(value) if isinstance(value, External) else value
    return Reading(State.UNKNOWN, note=(reason if isinstance(reason, Unknown) else expressions.COMPUTED).reason)


def strongest(readings: Iterable[Reading]) -> Reading:
    """Of limits that each end the loop."""
    readings = list(readings)
    best = max(readings, key=_strength, default=NOT_SET)
    limits = tuple(limit for reading in readings for limit in reading.limits)
    return best._replace(joined=limits) if len(limits) > len(best.limits) else best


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
    if all(reading.state is State.SET for reading in readings) and readings:
        return loosest(readings)
    others = strongest(reading for reading in readings if reading.state is not State.SET)
    if best.state is not State.SET or others.state is State.UNKNOWN:
        return others._replace(gap=None)
    return best._replace(state=State.UNKNOWN, note="it is set on some paths only", gap=others)


def loosest(readings: list[Reading]) -> Reading:
    found = max(readings, key=lambda reading: reading.amount or 0)
    return found._replace(joined=on_every_path([reading.limits for reading in readings])) if readings[1:] else found


def on_every_path(paths: Sequence[Sequence[Reading]]) -> tuple[Reading, ...]:
    """Given the limits of each path: for each measure that all of them limit, those of the path that allows most."""
    found: list[Reading] = []
    for measure in dict.fromkeys(limit.measure for limit in paths[0]):
        groups = [[limit for limit in path if limit.measure == measure] for path in paths]
        if all(groups):
            found += max(groups, key=lambda group: min(limit.size for limit in group))
    return tuple(found)
