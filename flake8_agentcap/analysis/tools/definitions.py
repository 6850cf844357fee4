"""The tools that a value stands for."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import options, uses
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.model import Entry, Tool
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import classes, containers, expressions, members, values
from flake8_agentcap.semantic.inference.values import Closure, External, Instance, Invocation, Items, Value

_MAX_NESTING = 6
_FUNCTION_KEYS = ("execute", "function", "run", "handler")


class ToolValue(NamedTuple):
    function: Closure | None
    name: str = ""
    makers: tuple[Use[Tool], ...] = ()  # its decorators, its factory and the sets around it, innermost first
    record: Value | None = None  # where it is a plain object

    @property
    def ends_run(self) -> bool:
        return any(options.any_true(maker, maker.spec.ends_run_if) for maker in self.makers)


def tools_of(use: Use[Entry] | Use[Tool], depth: int = 0) -> tuple[list[ToolValue], bool]:
    """The tools given to an agent or a set of tools, and whether those are all."""
    found = [tool for option in use.spec.tools for tool in _tools(options.read(use, option), depth)]
    return [tool for tool in found if tool is not None], None not in found


def _tools(value: Value, depth: int, name: str = "") -> Iterator[ToolValue | None]:
    """None stands for a tool that cannot be resolved."""
    if depth > _MAX_NESTING:
        yield None
    elif any(isinstance(root, Items) for root in values.roots(value)):
        for item in options.elements(value):
            yield from _tools(item, depth + 1)
    elif containers.is_record(value):
        yield from _in_record(value, depth, name)
    else:
        for root in values.roots(value):
            if not values.is_missing(root):
                yield from _one(root, value, depth, name)


def _in_record(value: Value, depth: int, name: str) -> Iterator[ToolValue | None]:
    entries, complete = containers.entries(value)
    own = next((values.sole(entries[key]) for key in _FUNCTION_KEYS if key in entries), None)
    if isinstance(own, Closure) and depth:
        yield ToolValue(own, values.text(members.option(value, "name")) or name, record=value)
        return
    for key, entry in entries.items():
        yield from _tools(entry, depth + 1, key)
    if not complete:
        yield None


def _one(root: Value, whole: Value, depth: int, name: str) -> Iterator[ToolValue | None]:
    if isinstance(root, values.Partial):
        yield from _tools(root.callee, depth + 1, name)
        return
    if isinstance(root, Closure):
        tool = from_function(root)
        yield tool._replace(name=name or tool.name)
        return
    view = next(classes.externals(root), None)
    frame = (
        root.kind.frame if isinstance(root, Instance) else view.invocation.frame if view and view.invocation else None
    )
    maker = next(uses.held_in(frame.context.program.catalog.tools, root), None) if frame else None
    if maker is None:
        yield None
    else:
        yield from (tool and tool._replace(name=name or tool.name) for tool in from_maker(maker, depth))


def from_function(function: Closure) -> ToolValue:
    makers = tuple(decorators(function))
    names = (values.text(options.first(maker, maker.spec.name)) for maker in makers)
    return ToolValue(function, next(filter(None, names), function.scope.function.name), makers)


def decorators(function: Closure) -> Iterator[Use[Tool]]:
    frame = function.outer
    table = frame.context.program.catalog.tools
    for mark in function.scope.function.decorators:
        call = syntax.decorator_call(mark)
        for callee in values.roots(expressions.evaluate(call.callee, frame)):
            if isinstance(callee, External) and (spec := table.first(callee.name)) is not None:
                yield Use(spec, frame, Invocation(call, frame), callee.owner or callee, is_method=True)


def from_maker(maker: Use[Tool], depth: int = 0) -> Iterator[ToolValue | None]:
    spec = maker.spec
    if spec.tools:
        tools, complete = tools_of(maker, depth + 1)
        yield from (tool._replace(makers=(*tool.makers, maker)) for tool in tools)
        yield from () if complete else (None,)
        return
    given = [root for option in spec.function for root in values.roots(options.read(maker, option))]
    if maker.instance is not None:
        given += [
            m for m in classes.methods(maker.instance.kind, maker.instance) if m.scope.function.name in spec.methods
        ]
    functions = [root for root in given if isinstance(root, Closure)]
    name = values.text(options.first(maker, spec.name))
    yield from (ToolValue(function, name or _name_of(function, maker), (maker,)) for function in functions)
    if not functions:
        yield ToolValue(None, name or "", (maker,))


def _name_of(function: Closure, maker: Use[Tool]) -> str:
    """Every inline function is called `execute` or the like, so the key or variable that holds the tool says more."""
    node = function.scope.function
    holder = syntax.consumer(maker.made.call) if maker.made and syntax.is_within(node, maker.made.call) else None
    if isinstance(holder, ir.Assign):
        return syntax.last_name(holder.target) or node.name
    if isinstance(holder, ir.Item) and isinstance(holder.parent, ir.Record):
        return holder.name or node.name
    return node.name
