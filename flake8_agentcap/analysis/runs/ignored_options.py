"""Options that were meant as a loop's cap, and that its framework does not read there."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches

from flake8_agentcap.analysis import options
from flake8_agentcap.analysis.runs import signals
from flake8_agentcap.analysis.runs.states import Reading, State
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.catalog import name_suggests, plain
from flake8_agentcap.catalog.model import Cap, Entry, Key, Option
from flake8_agentcap.semantic.inference import arguments, classes, members, values
from flake8_agentcap.semantic.inference.values import Invocation, Value

RETIRED = "is not read by this version"
_TYPO_LIKENESS = 0.85
_SHORTEST_TYPO = 7  # shorter words are too often near one another


def ignored_options(use: Use[Entry], caps: list[Cap], *, is_unbounded: bool) -> Iterator[Reading]:
    yield from _listed(use)
    yield from _watched(use, caps, is_unbounded=is_unbounded)
    yield from _discarded(use, caps)


def is_turn_cap(name: str, entry: Entry) -> bool:
    """Whether the name is a usual one for a turn cap, or this entry's own, perhaps misspelt."""
    own = [plain(option.last_name) for cap in entry.caps if cap.unit == "turns" for option in cap.option]
    is_near = len(name) >= _SHORTEST_TYPO and bool(get_close_matches(plain(name), own, 1, _TYPO_LIKENESS))
    return is_near or plain(name) in own or name_suggests("turn_cap", name)


def _listed(use: Use[Entry]) -> Iterator[Reading]:
    for ignored in (found for found in use.spec.ignored if not found.methods or use.method in found.methods):
        for option in ignored.option if options.in_versions(use, ignored.versions) else ():
            for value, holder in options.given(use, option):
                if not values.is_missing(value) and options.is_written(use, option):
                    yield _decoy(option, value, holder, ignored.why)


def _watched(use: Use[Entry], caps: list[Cap], *, is_unbounded: bool) -> Iterator[Reading]:
    working = {path for cap in caps for option in cap.option for path in _paths_to(option)}
    retired = {path: _why_unread(cap) for cap in use.spec.caps for option in cap.option for path in _paths_to(option)}
    for container in use.spec.watch:
        for record, holder in options.given(use, container):
            for key in options.written_keys(record):
                option = Option(container.role, (*container.keys, Key(key)))
                is_signal = name_suggests("signal", key)
                if _path(option) in working or not (
                    is_signal or name_suggests("other_cap", key) or is_turn_cap(key, use.spec)
                ):
                    continue
                value = members.option(record, key)
                # A signal with no timer only lets a person cancel, which matters where nothing else stops the run.
                if is_signal and not is_unbounded and not signals.is_timed(value):
                    continue
                if not values.is_missing(value) and not _is_own_field(use, record, key):
                    yield _decoy(option, value, holder, retired.get(_path(option), ""))


def _why_unread(cap: Cap) -> str:
    return f"is not read where `{cap.replaced_by[0].last_name}` is set" if cap.replaced_by else RETIRED


def _discarded(use: Use[Entry], caps: list[Cap]) -> Iterator[Reading]:
    for link in use.discarded:
        for option in (option for cap in caps for option in cap.option if option.role == link.method):
            if (value := options.read(replace(use, links=(link,)), option)) is not values.ABSENT:
                note = f"is lost, since the result of `{link.method}` is not used"
                yield _decoy(option, value, None, note)._replace(name=option.last_name)


def _is_own_field(use: Use[Entry], container: Value, key: str) -> bool:
    instances = [use.instance, *values.roots(container)]
    return any(isinstance(found, values.Instance) and classes.declares(found.kind, key) for found in instances)


def _decoy(option: Option, value: Value, holder: Invocation | None, note: str) -> Reading:
    amount = values.number(value)
    made = values.sole(value)
    if (
        isinstance(made, values.External)
        and made.invocation is not None
        and name_suggests("other_cap", option.last_name)
    ):
        amount = values.number(arguments.argument(made.invocation, None, 0))
    return Reading(State.IGNORED, option=option, holder=holder, origin=values.origin(value), amount=amount, note=note)


def _path(option: Option) -> tuple[object, ...]:
    return (option.role, *(key.name or key.position for key in option.keys))


def _paths_to(option: Option) -> Iterator[tuple[object, ...]]:
    """Its own path, and those of the records around it."""
    path = _path(option)
    return (path[:length] for length in range(1, len(path) + 1))
