"""Calls that turn to a person or wait for outside input, told by their names."""

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax


def asks_person(node: ir.Node) -> bool:
    if isinstance(node, ir.Raise) and node.value is not None:
        return name_suggests("asks_person", syntax.last_name(syntax.callee_of(node.value)))
    return _is_call_that("asks_person", node)


def waits_for_person(node: ir.Node) -> bool:
    """Fewer names show this than a question."""
    return _is_call_that("waits_for_person", node)


def is_input(callee: ir.Node) -> bool:
    """A question to a person, or a wait for new work."""
    return _is_named("asks_person", callee) or _is_named("waits_for_input", callee)


def surely_waits(call: ir.Call) -> bool:
    """Reading a stream may be reading the model's answer."""
    return is_input(call.callee) and not name_suggests("reads_stream", syntax.last_name(call.callee))


def _is_call_that(kind: str, node: ir.Node) -> bool:
    return isinstance(node, ir.Call) and _is_named(kind, node.callee)


def _is_named(kind: str, callee: ir.Node) -> bool:
    is_renamed = isinstance(callee, ir.Name) and bool(callee.imported) and name_suggests(kind, callee.imported)
    return is_renamed or name_suggests(kind, syntax.spelled(callee))
