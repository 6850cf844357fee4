"""The numbers behind caps: a written constant, or the one that a test compares a count with."""

from __future__ import annotations

import math

from flake8_agentcap import ir
from flake8_agentcap.analysis.runs.states import Reading, State
from flake8_agentcap.catalog.model import Cap, Special
from flake8_agentcap.semantic.inference import values
from flake8_agentcap.semantic.inference.values import Const
from flake8_agentcap.settings import Settings

_LARGEST_SPELT_OUT = 10**19


def read_constant(cap: Cap, constant: Const, settings: Settings) -> Reading:
    value, special = constant.value, _special(constant.value)
    reading = Reading(State.SET, origin=constant.origin, unit=cap.unit, note=_spelling(constant))
    if special in cap.off or (special == "infinity" and special not in cap.refused):
        return reading._replace(state=State.OFF)
    if value is ir.UNDEFINED or special in cap.unset:
        return reading._replace(state=State.ABSENT)
    amount = float(value) if isinstance(value, str) and value.isdecimal() else values.number(constant)
    if amount is None or special == "infinity":
        return reading  # the framework refuses it, so nothing runs
    return held_to_ceiling(reading._replace(amount=amount), settings)


def held_to_ceiling(reading: Reading, settings: Settings) -> Reading:
    """A cap above the ceiling of its unit is no cap."""
    if reading.amount is None or settings.allows(reading.amount, reading.unit):
        return reading
    return reading._replace(state=State.HUGE, note=reading.note or _spelling(Const(reading.amount)))


def _special(value: ir.Constant) -> Special | None:
    if value is None:
        return "none"
    if isinstance(value, str):
        return "text"
    if not isinstance(value, int | float):
        return None
    if value == math.inf or (isinstance(value, float) and math.isnan(value)):
        return "infinity"
    return "zero" if value == 0 else "negative" if value < 0 else "fraction" if value % 1 else None


def _spelling(constant: Const) -> str:
    value = constant.value
    is_python = constant.origin is None or constant.origin.frame.scope.module.language == "python"
    if value is None or isinstance(value, bool):
        return str(value) if is_python else "null" if value is None else str(value).lower()
    if isinstance(value, ir.Undefined):
        return "undefined"
    if isinstance(value, str):
        return repr(value)
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN" if math.isnan(value) else "infinite"
    if value >= _LARGEST_SPELT_OUT:
        return f"about 1e{math.log10(value):.0f}"
    return str(value) if value % 1 else f"{int(value):,}"
