"""Tools that are plain objects, which only their declared type shows: `const shell: AgentTool = { execute }`."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.model import Tool
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import classes
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import Invocation


def typed_records(frame: Frame) -> Iterator[Use[Tool]]:
    """Those that the scope declares, or that its functions return. Each is read as the call `Type(record)`."""
    table = frame.context.program.catalog.tools
    for annotation, record, home in _declared(frame):
        if isinstance(record, ir.Record):
            for kind in classes.externals(classes.named(syntax.dotted(annotation), frame)):
                call = ir.Call(record.line, record.column, annotation, [ir.Item(record.line, record.column, record)])
                yield from (Use(spec, home, Invocation(call, home), kind) for spec in table.find(kind.name))


def _declared(frame: Frame) -> Iterator[tuple[ir.Node, ir.Node | None, Frame]]:
    index = frame.scope.index
    for event in (event for events in index.events.values() for event in events):
        if event.annotation is not None and syntax.dotted(event.annotation):
            yield event.annotation, event.value, frame
    table = frame.context.program.catalog.tools
    for function, inner in index.inner.items():
        if function.returns is not None and table.has_last_name(syntax.last_name(function.returns)):
            yield from ((function.returns, found.value, frame.inner(inner)) for found in inner.index.returns)
