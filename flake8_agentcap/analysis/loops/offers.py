"""Loops that stop offering tools after a count. The model must then answer, which may end them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from flake8_agentcap import ir
from flake8_agentcap.analysis.loops.terms import Kind, Terms
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax


def withholds_tools(nodes: Sequence[ir.Node], terms: Terms) -> bool:
    tests = (part for offer in filter(_is_an_offer, nodes) for part in _deciding(offer, terms))
    return any(terms.meaning(test).kind is Kind.COUNTER for test in tests)


def _is_an_offer(node: ir.Node) -> bool:
    if isinstance(node, ir.Assign):
        return name_suggests("tool_offer", syntax.last_name(node.target))
    if isinstance(node, ir.Call) and syntax.last_name(node.callee) == "pop":
        return any(name_suggests("tool_offer", syntax.word(item.value)) for item in node.items)
    return isinstance(node, ir.Item) and name_suggests("tool_offer", node.name or "")


def _deciding(offer: ir.Node, terms: Terms) -> Iterator[ir.Node]:
    """The comparisons in its value, and in the branches around it."""
    branches = (construct for construct, _ in syntax.guards(offer) if not isinstance(construct, ir.Loop))
    for node in (offer, *filter(None, map(syntax.condition_of, branches))):
        parts = (part for part in terms.expanded(node) if isinstance(part, ir.Operation))
        yield from (part for part in parts if part.operator in syntax.COMPARISONS and not _is_of_the_first_lap(part))


def _is_of_the_first_lap(test: ir.Operation) -> bool:
    return test.operator == "==" and syntax.word(test.operands[1]) in ("0", "1")
