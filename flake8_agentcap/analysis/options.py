"""Reads the options that the catalog points to, and applies its tests to them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.model import Described, Key, Option, When
from flake8_agentcap.project.versions import Pin, newest_allows
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import (
    arguments,
    calls,
    classes,
    containers,
    expressions,
    members,
    modules,
    operators,
    values,
    variables,
)
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import (
    ABSENT,
    Const,
    External,
    Instance,
    Invocation,
    Items,
    Unknown,
    Value,
)

_MAX_NESTING = 3
_NO_ANSWER = Unknown("it may raise")


class Given(NamedTuple):
    value: Value
    holder: Invocation | None  # the call that received it


def given(use: Use[Described], option: Option) -> Iterator[Given]:
    """The option at each call of its role, newest first."""
    for found in _given(use, option):
        use.frame.context.await_callers(found.value)
        yield found


def _given(use: Use[Described], option: Option) -> Iterator[Given]:
    if option.role == "agent":
        yield from given(use.agent, option._replace(role="")) if use.agent else ()
    elif option.role == "object":
        value, keys = use.holder, option.keys
        if keys and keys[0].name and not use.is_method:
            value, keys = members.stored(value, keys[0].name), keys[1:]
        yield Given(descend(value, keys), None)
    elif option.role:
        for invocation in invocations(use, option.role):
            yield Given(argument_at(invocation, option.keys, None), invocation)
    elif use.made is None:
        unknown = next((root for root in values.roots(use.holder) if isinstance(root, Unknown)), None)
        yield Given(unknown or Unknown("it is built where the source does not show"), None)
    else:
        yield Given(argument_at(use.made, option.keys, use.instance), use.made)


def invocations(use: Use[Described], role: str) -> list[Invocation]:
    if role in ("", "run"):
        found = use.run if role else use.made
        return [] if found is None else [found]
    return [link.invocation for link in use.links if link.method == role]


def read(use: Use[Described], option: Option) -> Value:
    value = ABSENT
    for found in given(use, option):
        value = values.otherwise(value, found.value)
    return value


def first(use: Use[Described], options: Iterable[Option]) -> Value:
    return next((value for option in options if not values.is_missing(value := read(use, option))), ABSENT)


def argument_at(invocation: Invocation, keys: tuple[Key, ...], instance: Instance | None = None) -> Value:
    if not keys:
        return values.Keywords(invocation)
    name, position, *_ = keys[0]
    value = arguments.argument(invocation, name, position)
    if instance is not None and name is not None and classes.declares(instance.kind, name):
        value = classes.field(instance, name, value)
    return descend(value, keys[1:])


def descend(value: Value, keys: tuple[Key, ...]) -> Value:
    for key in keys:
        if value is not ABSENT:
            value = _step(value, key)
    return value


def _step(value: Value, key: Key) -> Value:
    if key.asked is not None:
        return values.union(_answer_of(option, key.asked) for option in values.options(value))
    if key.kind is not None:
        found = [item for item in elements(value) if _is_made_by(item, key.kind)]
        return values.union(found) if found else ABSENT
    found = []
    for option in values.options(value):
        made = values.sole(option)
        entry = ABSENT
        if key.position is not None and isinstance(made, External) and made.invocation is not None:
            entry = arguments.argument(made.invocation, None, key.position)
        if entry is ABSENT and key.name is not None:
            entry = members.option(option, key.name)
        found.append(entry)
    return values.union(found) if found else ABSENT


def _answer_of(callback: Value, argument: str) -> Value:
    """What a callback returns, given that text first. Any other value is its own answer."""
    if not isinstance(callback, values.Closure):
        return callback
    node = callback.scope.function
    first = ir.Literal(node.line, node.column, argument) if argument else ir.Opaque(node.line, node.column)
    rest = [ir.Opaque(node.line, node.column) for _ in node.parameters[1:]]
    items = [ir.Item(node.line, node.column, part) for part in (first, *rest)]
    frame = calls.enter(callback, Invocation(ir.Call(node.line, node.column, node, items), callback.outer))
    answer = calls.returned(frame)
    return values.union([answer, _NO_ANSWER]) if frame is not None and _may_not_answer(frame) else answer


def _may_not_answer(frame: Frame, depth: int = 0) -> bool:
    """Whether the function may raise, or waits for something that may."""
    for node in frame.scope.nodes:
        if not isinstance(node, ir.Raise | ir.Call) or not variables.is_reachable(node, frame):
            continue
        if isinstance(node, ir.Raise):
            return True
        helpers = calls.entered(node, frame) if depth < _MAX_NESTING else []
        is_awaited = syntax.consumer(node) is not node.parent
        if any(_may_not_answer(helper, depth + 1) for helper in helpers) or (is_awaited and not helpers):
            return True
    return False


def _is_made_by(value: Value, kind: str) -> bool:
    return any(patterns.matches([kind], patterns.last_name(external.name)) for external in classes.externals(value))


def elements(value: Value) -> list[Value]:
    """A list's elements or a record's values, with an `Unknown` for those that the source does not show."""
    if containers.is_record(value):
        entries, complete = containers.entries(value)
        return [*entries.values(), *([] if complete else [containers.UNSEEN_ELEMENT])]
    if not any(isinstance(root, Items) for root in values.roots(value)):
        return [option for option in values.options(value) if not values.is_missing(option)]
    held = containers.elements(value)
    unseen = next((root for root in values.roots(value) if isinstance(root, Unknown)), containers.UNSEEN_ELEMENT)
    return [*map(expressions.force, held.items), *([] if held.exact else [unseen])]


def written_keys(value: Value) -> list[str]:
    """The names of the options that the source shows in a record, or in an object of a framework's class."""
    names = containers.keys(value)[0]
    for external in classes.externals(value):
        if external.invocation is not None and members.is_framework_object(external):
            names += containers.keys(values.Keywords(external.invocation))[0]
            names += containers.keys(arguments.argument(external.invocation, None, 0))[0]
    return names


def is_written(use: Use[Described], option: Option) -> bool:
    """As against merely possible, within options that the source does not show."""
    if not any(isinstance(root, Unknown) for root in values.roots(read(use, option))):
        return True
    return option.keys[-1].name in written_keys(read(use, option.container))


def pin(use: Use[Described], package: str = "") -> Pin | None:
    package = package or use.spec.framework.package
    imported = use.made and modules.import_of(use.made, package)
    return use.frame.context.program.pin(package, *(imported or ((use.made or use).frame.scope.path, "")))


def in_versions(use: Use[Described], versions: str, package: str = "") -> bool:
    if not versions:
        return True
    found = pin(use, package)
    return newest_allows(versions) if found is None else found.allows(versions)


def test(use: Use[Described], when: When) -> bool | None:
    """None where the source does not decide it."""
    if not in_versions(use, when.versions):
        return False
    answers = {_answer(option, when) for option in values.options(read(use, when.option))} if when.option else {True}
    answer = answers.pop() if len(answers) == 1 else None
    if when.also is None or answer is False:
        return answer
    further = test(use, when.also)
    return answer if further else further


def any_true(use: Use[Described], tests: Iterable[When]) -> bool | None:
    answers = [test(use, when) for when in tests]
    return True if True in answers else None if None in answers else False


def any_may_be_true(use: Use[Described], tests: Iterable[When]) -> bool:
    """Whether one of the values that an option can have plainly passes its test."""
    given = ((value, when) for when in tests if when.option for value in values.options(read(use, when.option)))
    return any(_answer(value, when) for value, when in given)


def _answer(value: Value, when: When) -> bool | None:
    if values.is_missing(value):
        return when.if_absent
    if when.equals:
        answer = value.value in when.equals if isinstance(value, Const) else None
    else:
        answer = _holds(value, when.holds, _MAX_NESTING) if when.holds else is_set(value)
    return None if answer is None else answer != when.negated


def is_set(value: Value) -> bool | None:
    """Whether it is true, and not an empty list or record."""
    if any(isinstance(root, Items) for root in values.roots(value)) or containers.is_record(value):
        held = elements(value)
        return None if held == [containers.UNSEEN_ELEMENT] else bool(held)
    root = values.sole(value)
    if isinstance(root, values.Closure):
        returned = [found.value for found in root.scope.index.returns]
        return not returned or not all(isinstance(node, ir.Literal) and not node.value for node in returned)
    return True if isinstance(root, External) and root.name == "global.input" else operators.truth(value)


def _holds(value: Value, names: tuple[str, ...], depth: int) -> bool | None:
    answers: list[bool | None] = []
    for item in elements(value):
        for root in values.roots(item):
            external = next(classes.externals(root), None)
            if isinstance(root, Const):
                answers.append(root.value in names)
            elif external is not None and patterns.matches(names, external.name):
                answers.append(True)
            elif external is not None and external.invocation is not None and members.is_framework_object(external):
                answers.append(depth > 0 and _holds(values.Keywords(external.invocation), names, depth - 1) is True)
            else:
                answers.append(None if isinstance(root, Unknown | External) else False)
    return True if True in answers else None if None in answers else False
