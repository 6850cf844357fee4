"""`{k: v for k, v in options.items() if v is not None}`: a record again, less some of its entries."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flake8_agentcap import ir
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import containers, expressions, values
from flake8_agentcap.semantic.inference.values import ABSENT, Const, Value, union

if TYPE_CHECKING:
    from flake8_agentcap.semantic.inference.context import Frame


def filtered(loop: ir.Loop, frame: Frame) -> Value:
    match loop:
        case ir.Loop(
            target=ir.ListOf(items=[ir.Item(value=ir.Name(id=key)), ir.Item(value=ir.Name(id=entry))]),
            iterable=ir.Call(callee=ir.Member(name="items", owner=source)),
            body=[ir.If(test=test, body=[ir.Record(items=[ir.Item(key=ir.Name() as new_key, value=new_entry)])])],
        ) if (new_key.id, syntax.dotted(new_entry)) == (key, entry):
            record = expressions.evaluate(source, frame)
        case _:
            return expressions.COMPUTED
    for name, value in containers.entries(record)[0].items():
        record = values.Updated(record, name, union(_after(test, entry, option) for option in values.options(value)))
    return record


def _after(test: ir.Node, entry: str, value: Value) -> Value:
    """What is left of one value."""
    match test:
        case ir.Name(id=name) if name == entry and isinstance(value, Const):
            return value if value.value else ABSENT
        case ir.Operation(operator="!=", operands=[ir.Name(id=name), ir.Literal(value=None)]) if name == entry:
            return ABSENT if values.is_null(value) else value
    return expressions.COMPUTED
