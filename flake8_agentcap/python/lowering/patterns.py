"""`match`, as a chain of `If`s."""

from __future__ import annotations

from collections.abc import Callable

import libcst as cst

from flake8_agentcap import ir
from flake8_agentcap.python.lowering.expressions import joined
from flake8_agentcap.python.lowering.walk import Position, StatementRule, Walk, at, copied

Subject = Callable[[], ir.Node]  # each use needs a node of its own


def _match(walk: Walk, node: cst.Match) -> list[ir.Node]:
    position = walk.take("match")
    value = walk.expression(node.subject)
    statements: list[ir.Node] = []
    if copied(value) is None:
        variable = f"match#{walk.offset}"
        statements.append(walk.bind(variable, position, value))
        value = ir.Name(*at(value), variable)
    rest = statements
    for case in node.cases:
        position = walk.take("case")
        test = _test(walk, case.pattern, lambda: copied(value) or value, position)
        tests = [] if test is None else [test]
        if case.guard is not None:
            walk.take("if")
            tests.append(walk.expression(case.guard))
        body = walk.block(case.body.body)
        if tests:
            branch = ir.If(*position, joined("and", tests), body, [])
            rest.append(branch)
            rest = branch.otherwise
        else:
            rest += body
    return statements


def _test(walk: Walk, pattern: cst.CSTNode, subject: Subject, position: Position) -> ir.Node | None:
    """None for `_`, which tests nothing."""
    if isinstance(pattern, cst.MatchValue | cst.MatchSingleton):
        return ir.Operation(*position, "==", [subject(), walk.expression(pattern.value)])
    if isinstance(pattern, cst.MatchOr):
        choices = [_test(walk, choice.pattern, subject, position) for choice in pattern.patterns]
        return joined("or", [choice or ir.Literal(*position, True) for choice in choices])
    if isinstance(pattern, cst.MatchAs):
        test = None
        if pattern.pattern is not None:
            test = _test(walk, pattern.pattern, subject, position)
            walk.take("as")
        parts = [*filter(None, [test]), *_capture(walk, pattern.name, subject())]
        return ir.Opaque(*position, parts) if parts else None
    return ir.Opaque(*position, [subject(), *_inner_parts(walk, pattern, subject, position)])


def _inner_parts(walk: Walk, pattern: cst.CSTNode, subject: Subject, position: Position) -> list[ir.Node]:
    """What a class, mapping or sequence pattern reads and binds."""
    parts: list[ir.Node] = []

    def piece() -> ir.Node:
        return ir.Opaque(*position, [subject()])

    def add(inner: cst.CSTNode, inner_subject: Subject = piece) -> None:
        parts.extend(filter(None, [_test(walk, inner, inner_subject, position)]))

    def member(name: str) -> Subject:
        return lambda: ir.Member(*position, subject(), name)

    if isinstance(pattern, cst.MatchClass):
        parts.append(walk.expression(pattern.cls))
        for positional in pattern.patterns:
            add(positional.value)
        for keyword in pattern.kwds:
            walk.take(keyword.key.value)
            add(keyword.pattern, member(keyword.key.value))
    elif isinstance(pattern, cst.MatchMapping):
        for entry in pattern.elements:
            key = walk.expression(entry.key)
            add(
                entry.pattern,
                member(key.value) if isinstance(key, ir.Literal) and isinstance(key.value, str) else piece,
            )
        if pattern.rest is not None:
            parts += _capture(walk, pattern.rest, piece())
    elif isinstance(pattern, cst.MatchList | cst.MatchTuple):
        for element in pattern.patterns:
            if isinstance(element, cst.MatchStar):
                parts += _capture(walk, element.name, piece())
            else:
                add(element.value)
    return parts


def _capture(walk: Walk, name: cst.Name | None, value: ir.Node) -> list[ir.Node]:
    if name is None:
        walk.take("_")
        return []
    return [walk.bind(name.value, walk.take(name.value), value)]


STATEMENTS: dict[str, StatementRule] = {"Match": _match}
