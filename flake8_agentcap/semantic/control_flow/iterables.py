"""Where the program makes an iterable, and how far it counts."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple, TypeGuard

from flake8_agentcap import ir
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import arguments, calls, expressions, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import Const, External, Value
from flake8_agentcap.semantic.scopes import Scope

_COUNT, _RANGE, _ENUMERATE = "itertools.count()", "global.range()", "global.enumerate()"
# Each is endless when it is given that many arguments.
_ENDLESS = {_COUNT: (0, 1, 2), "itertools.cycle()": (1,), "itertools.repeat()": (1,)}


class Extent(NamedTuple):
    first: float | None  # the number that it starts with, where it counts by one
    end: Value | None  # all the ends that it may have; None where it surely has none

    @property
    def may_be_endless(self) -> bool:
        return self.end is None or math.inf in map(values.number, values.options(self.end))


def extent(source: ir.Node, frame: Frame) -> Extent:
    found = list(_sources(expressions.evaluate(source, frame))) or [(None, expressions.COMPUTED)]
    firsts, ends = {first for first, _ in found}, [end for _, end in found]
    is_endless = all(values.number(end) == math.inf for end in ends)
    return Extent(firsts.pop() if len(firsts) == 1 else None, None if is_endless else values.union(ends))


def is_range(source: ir.Node, frame: Frame) -> TypeGuard[ir.Call]:
    if not isinstance(source, ir.Call) or syntax.last_name(source.callee) != "range" or not source.items:
        return False
    return [one.name for one, _ in calls.targets(source, frame) if isinstance(one, External)] == ["global.range"]


def is_counted(source: ir.Node, frame: Frame) -> bool:
    """Whether a loop over it is of its own making, as against one through a collection."""
    return frame.scope.module.language == "python" and (is_range(source, frame) or extent(source, frame).may_be_endless)


def kept_for_one_reader(name: str, scope: Scope) -> ir.Call | None:
    """The call whose result a local variable holds only to be gone through or handed on, in the same iteration."""
    match scope.places.get(name):
        case [ir.Node(parent=ir.Assign(value=ir.Node() as value) as assign) as target, use] if assign.target is target:
            made, taker = syntax.without_wrapper(syntax.without_await(value)), use.parent
        case _:
            return None
    is_read = isinstance(taker, ir.Return) or getattr(taker, "operator", "") == "yield from"
    if not isinstance(made, ir.Call) or not (is_read or getattr(taker, "iterable", None) is use):
        return None
    first, last = ([one for one in syntax.ancestors(at) if isinstance(one, ir.Loop)] for at in (assign, taker or use))
    users = [one for one in scope.within([name]) if name in one.places]
    return made if first == last and scope.declaring(name) is scope and users == [scope] else None


def _sources(value: Value) -> Iterator[tuple[float | None, Value]]:
    """The first number and the end of each."""
    for root in values.roots(value):
        if not isinstance(root, External) or root.invocation is None:
            yield None, root if isinstance(root, values.Unknown) else expressions.COMPUTED
            continue
        items = root.invocation.call.items
        given = [expressions.evaluate(item.value, root.invocation.frame) for item in items if not item.spread]
        if root.name == _ENUMERATE and given:
            first = values.number(values.otherwise(arguments.argument(root.invocation, "start", 1), Const(0)))
            yield from ((first, end) for _, end in _sources(given[0]))
        elif len(items) in _ENDLESS.get(root.name, ()):
            counts = root.name == _COUNT and len(items) < 2 and all(item.name != "step" for item in items)
            yield values.number([*given, Const(0)][0]) if counts else None, Const(math.inf)
        elif root.name == _RANGE and len(given) == len(items) in (1, 2):
            yield values.number(given[0]) if given[1:] else 0, given[-1]
        else:
            yield None, expressions.COMPUTED
