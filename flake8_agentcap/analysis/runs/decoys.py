"""Options that were meant as a loop's cap, and that its framework does not read there."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from flake8_agentcap.analysis import options
from flake8_agentcap.analysis.flow import arguments, classes, members, values
from flake8_agentcap.analysis.flow.values import Unknown, Value
from flake8_agentcap.analysis.runs import signals
from flake8_agentcap.analysis.runs.readings import Reading, State
from flake8_agentcap.analysis.uses import Link, Use
from flake8_agentcap.catalog.catalog import means
from flake8_agentcap.catalog.model import Cap, Entry, Key, Option


def decoys(use: Use[Entry], caps: list[Cap], *, is_unbounded: bool) -> Iterator[Reading]:
    yield from _listed(use)
    working = {
        _path(option)[:length] for cap in caps for option in cap.option for length in range(len(option.keys) + 2)
    }
    retired = {_path(option) for cap in use.spec.caps for option in cap.option}
    for container in use.spec.watch:
        for value, holder in options.given(use, container):
            for key in options.written_keys(value):
                option = Option(container.role, (*container.keys, Key(key)))
                is_signal = means("signal", key)
                if _path(option) in working or not (is_signal or means("turn_cap", key) or means("other_cap", key)):
                    continue
                entry = members.option(value, key)
                # A signal with no timer only lets a person cancel, which matters where nothing else stops the run.
                if is_signal and not is_unbounded and not signals.is_timed(entry):
                    continue
                if not values.is_missing(entry) and not _is_own_field(use, value, key):
                    note = "is not read by this version" if _path(option) in retired else ""
                    yield _decoy(option, entry, note)._replace(holder=holder)
    for link in use.discarded:
        for option in (option for cap in caps for option in cap.option if option.role == link.method):
            if (value := options.read(_only(use, link), option)) is not values.ABSENT:
                note = f"is lost, since the result of `{link.method}` is not used"
                yield _decoy(option, value, note)._replace(name=option.keys[-1].name or "")


def _only(use: Use[Entry], link: Link) -> Use[Entry]:
    return replace(use, links=(link,))


def _listed(use: Use[Entry]) -> Iterator[Reading]:
    for ignored in use.spec.ignored:
        for option in ignored.option if options.in_versions(use, ignored.versions) else ():
            for value, holder in options.given(use, option):
                if not values.is_missing(value) and _is_written(use, option, value):
                    yield _decoy(option, value, ignored.why)._replace(holder=holder)


def _is_written(use: Use[Entry], option: Option, value: Value) -> bool:
    """As against merely possible, within options that the source does not show."""
    if not any(isinstance(root, Unknown) for root in values.roots(value)):
        return True
    container = options.read(use, option._replace(keys=option.keys[:-1]))
    return option.keys[-1].name in options.written_keys(container)


def _is_own_field(use: Use[Entry], container: Value, key: str) -> bool:
    instances = [use.instance, *values.roots(container)]
    return any(isinstance(found, values.Instance) and classes.declares(found.kind, key) for found in instances)


def _decoy(option: Option, value: Value, note: str) -> Reading:
    amount = values.number(value)
    made = values.sole(value)
    if isinstance(made, values.Foreign) and made.invocation is not None and option.keys[-1].name is not None:
        is_count = means("other_cap", option.keys[-1].name)
        amount = values.number(arguments.argument(made.invocation, None, 0)) if is_count else None
    return Reading(State.IGNORED, option=option, origin=values.origin(value), amount=amount, note=note)


def _path(option: Option) -> tuple[object, ...]:
    return (option.role, *(key.name or key.position for key in option.keys))
