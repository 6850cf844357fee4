"""What one cap of one loop amounts to."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import counting, options, uses
from flake8_agentcap.analysis.flow import arguments, calls, classes, containers, expressions, members, operators, values
from flake8_agentcap.analysis.flow.values import (
    ABSENT,
    Const,
    Foreign,
    Instance,
    Invocation,
    Items,
    Spot,
    Unknown,
    Value,
)
from flake8_agentcap.analysis.runs import signals
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.model import Cap, Described, Limiter, Option, Special

_MAX_NESTING = 12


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
    origin: Spot | None = None  # where the value is written
    amount: float | None = None
    note: str = ""  # the value as written, or why it is unknown or ignored
    inner: Reading | None = None  # within a condition: the limiter's own option
    name: str = ""  # what to call it, where the option does not say

    @property
    def label(self) -> str:
        return self.name or (self.option.label if self.option else "")

    @property
    def innermost(self) -> Reading:
        return self if self.inner is None else self.inner.innermost


NOT_SET = Reading(State.ABSENT)


def strongest(readings: Iterable[Reading]) -> Reading:
    return max(readings, key=lambda reading: reading.state, default=NOT_SET)


def read_cap(use: Use[Described], cap: Cap, depth: int = 0) -> Reading:
    found: list[Reading] = []
    unset = NOT_SET._replace(cap=cap)
    for option in cap.option:
        for value, holder in options.given(use, option):
            readings = [_read(use, cap, choice, depth) for choice in values.options(value)]
            readings = [reading._replace(cap=cap, option=option, holder=holder) for reading in readings]
            if cap.rare:
                readings = [NOT_SET if reading.state is State.UNKNOWN else reading for reading in readings]
            found += [reading for reading in readings if reading.state is not State.ABSENT]
            absent = [reading for reading in readings if reading.state is State.ABSENT]
            if found and not absent:
                return either(found)
            if unset.origin is None:
                unset = next((reading for reading in absent if reading.origin is not None), unset)
    return either([*found, unset])


def either(readings: list[Reading]) -> Reading:
    """The reading of a value that may be any of these."""
    best = strongest(readings)
    if best.state is not State.SET:
        return best
    if all(reading.state is State.SET for reading in readings):
        return max(readings, key=lambda reading: reading.amount or 0)
    unknown = next((reading for reading in readings if reading.state is State.UNKNOWN), None)
    return unknown or best._replace(state=State.UNKNOWN, note="it is set on some paths only")


def _read(use: Use[Described], cap: Cap, value: Value, depth: int) -> Reading:
    if value is ABSENT:
        return NOT_SET
    if cap.unit == "condition":
        return _whole_condition(use, cap, value, depth)
    root = values.sole(value) or value
    if isinstance(root, Const):
        return NOT_SET if cap.unit == "signal" else _constant(cap, root, use.frame.world.program.settings.max_turns)
    if cap.unit == "signal" and not isinstance(root, Unknown):
        if signals.is_timed(value):
            return Reading(State.SET, origin=values.origin(value))
        return Reading(State.UNKNOWN, origin=values.origin(value), note="no timer fires it")
    return NOT_SET if containers.is_record(value) else unknown(root)


def unknown(value: Value) -> Reading:
    reason = members.foreign_unknown(value) if isinstance(value, Foreign) else value
    return Reading(State.UNKNOWN, note=(reason if isinstance(reason, Unknown) else expressions.COMPUTED).reason)


def _special(value: ir.Constant) -> Special | None:
    if value is None:
        return "none"
    if isinstance(value, str):
        return "text"
    if not isinstance(value, int | float):
        return None
    if math.isnan(value) or value == math.inf:
        return "infinity"
    return "zero" if value == 0 else "negative" if value < 0 else "fraction" if value % 1 else None


def _constant(cap: Cap, constant: Const, ceiling: int) -> Reading:
    value, special = constant.value, _special(constant.value)
    reading = Reading(State.SET, origin=constant.origin, note=spelling(constant))
    if special in cap.off or (special == "infinity" and special not in cap.refused):
        return reading._replace(state=State.OFF)
    if value is ir.UNDEFINED or special in cap.unset:
        return reading._replace(state=State.ABSENT)
    amount = float(value) if isinstance(value, str) and value.isdecimal() else values.number(constant)
    if amount is None or special == "infinity":
        return reading  # the framework refuses it, so nothing runs
    return reading._replace(state=State.HUGE if cap.unit == "turns" and amount > ceiling else State.SET, amount=amount)


def spelling(constant: Const) -> str:
    value = constant.value
    is_python = constant.origin is None or constant.origin.frame.scope.module.language == "python"
    if value is None or value is ir.UNDEFINED:
        return "None" if is_python else "null" if value is None else "undefined"
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN" if math.isnan(value) else "infinite"
    return repr(value) if isinstance(value, str) else f"{value:,.0f}" if value % 1 == 0 else str(value)


def _whole_condition(use: Use[Described], cap: Cap, value: Value, depth: int) -> Reading:
    if values.is_missing(value):
        return NOT_SET
    inner = _condition(use, cap, value, depth)
    if inner.state is State.ABSENT:
        return Reading(State.OFF, origin=values.origin(value)) if cap.replaces_default else NOT_SET
    return inner._replace(inner=inner if inner.option else None)


def _condition(use: Use[Described], cap: Cap, value: Value, depth: int) -> Reading:
    if depth > _MAX_NESTING or not use.frame.world.spend():
        return unknown(expressions.EXHAUSTED)
    if any(isinstance(root, Items) for root in values.roots(value)):
        return strongest(_condition(use, cap, item, depth + 1) for item in options.elements(value))
    return either([_one_condition(use, cap, root, depth) for root in values.roots(value)] or [NOT_SET])


def _one_condition(use: Use[Described], cap: Cap, root: Value, depth: int) -> Reading:
    if isinstance(root, values.Combined):
        sides = [_condition(use, cap, side, depth + 1) for side in (root.left, root.right)]
        return strongest(sides) if root.operator == "|" else _all_of(sides, "`&`")
    if isinstance(root, Const) or root is ABSENT:
        return NOT_SET
    if isinstance(root, values.Closure) and (delegated := _delegated(use, cap, root, depth)):
        return delegated
    catalog = use.frame.world.program.catalog
    if isinstance(root, values.Closure | values.Partial | Instance | values.ClassValue) and counting.counts(root):
        return Reading(State.SET, origin=values.origin(root))
    limiter = next(uses.held_in(catalog.limiters, root), None)
    reading = NOT_SET if limiter is None else _limited(replace(limiter, agent=use), cap, root, depth)
    if isinstance(root, Foreign):
        if limiter is None and not catalog.is_framework(root.name):
            return unknown(root)
        if limiter is None and root.invocation and any(map(counting.counts, _callbacks(root.invocation))):
            return Reading(State.UNKNOWN, note="a callback may count")
        if reading.state is State.ABSENT and root.discarded is not None:
            lost = _condition(use, cap, root.discarded, depth + 1)
            if lost.state is State.SET:
                return lost._replace(state=State.IGNORED, note="is dropped by `and` or `or`; join conditions with `|`")
    if isinstance(root, Instance) and root.invocation is None and classes.foreign_view(root) is None:
        return unknown(root)
    return unknown(root) if isinstance(root, Unknown) else reading


def _callbacks(invocation: Invocation) -> list[Value]:
    given = [expressions.evaluate(item.value, invocation.frame) for item in invocation.call.items]
    return [part for value in given for part in options.elements(value) if isinstance(part, values.Closure)]


def _delegated(use: Use[Described], cap: Cap, closure: values.Closure, depth: int) -> Reading | None:
    """A function of the user's that asks a limiter, or something unknown, for its answer."""
    frame = counting.frame_of(closure)
    catalog = frame.world.program.catalog
    for call in closure.scope.index.calls:
        for target, _ in calls.targets(call, frame):
            if isinstance(target, Foreign) and target.parent is not None and target.name.endswith(".__call__"):
                if catalog.limiters.find(target.parent.name[:-2]):
                    return _condition(use, cap, target.parent, depth + 1)
            elif isinstance(target, Unknown) and isinstance(call.callee, ir.Name) and cap.replaces_default:
                return unknown(target)
    if cap.replaces_default and any(
        isinstance(found.value, ir.Name | ir.Member) for found in closure.scope.index.returns
    ):
        return Reading(State.UNKNOWN, note="it depends on a flag that is set elsewhere")
    returned = calls.returned(frame) if cap.replaces_default else ABSENT
    return Reading(State.SET, origin=values.origin(closure), amount=1) if operators.truth(returned) else None


def _limited(limiter: Use[Limiter], cap: Cap, root: Value, depth: int) -> Reading:
    spec = limiter.spec
    name = patterns.last_name(next(classes.foreigns(root)).name)
    if limiter.made is None:
        return unknown(root)
    if spec.always:
        return NOT_SET if name in cap.overrules else Reading(State.SET, origin=values.origin(root), name=name)
    if spec.joins:
        given = arguments.positional(limiter.made)
        parts = [_condition(limiter, cap, expressions.force(item), depth + 1) for item in given.items]
        parts += [] if given.exact else [unknown(containers.UNSEEN_ELEMENT)]
        return strongest(parts) if spec.joins == "any" else _all_of(parts, f"`{name}`")
    reading = strongest(read_cap(limiter, own, depth + 1) for own in spec.caps)
    reading = reading._replace(name=f"{name}({reading.label})" if reading.option and reading.option.label else name)
    works = options.any_true(limiter, spec.works_if) if spec.works_if else True
    fails = options.any_true(limiter, spec.fails_if)
    if reading.state is State.ABSENT or (works and fails is False):
        return reading
    if works is False or fails:
        return reading._replace(state=State.IGNORED, note=spec.soft, name=name)
    return reading._replace(state=State.UNKNOWN, note="whether it ends the run depends on options that are not shown")


def _all_of(parts: list[Reading], joiner: str) -> Reading:
    weakest = min(parts, key=lambda part: part.state, default=NOT_SET)
    best = strongest(parts)
    if weakest.state is State.ABSENT and best.state is State.SET:
        note = f"is joined by {joiner} to a condition that the model may never meet; join them with `|`"
        return best._replace(state=State.IGNORED, note=note)
    return strongest(part for part in parts if part.state < State.UNKNOWN) if weakest.state < State.UNKNOWN else weakest
