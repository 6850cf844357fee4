"""A cap that is set on some paths only: whether one of the others is sure to be open.

The evaluator joins every value that an option may have, also those that a later test rules out. So a path counts only
where the source spells out one choice, and nothing else tests what decides it.
"""

from __future__ import annotations

from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import options
from flake8_agentcap.analysis.runs.states import Reading, State
from flake8_agentcap.catalog.model import Key
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.callers import callers
from flake8_agentcap.semantic.inference import expressions, operators, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import Invocation

Keys = tuple[Key, ...]


class _Choice(NamedTuple):
    test: ir.Node
    is_of_value: bool  # as against one between whole objects of options


class _Unclear(Exception):
    pass


def on_the_open_branch(readings: list[Reading]) -> list[Reading]:
    """A loop's caps as they stand on a branch that surely lacks the only one; else as they are."""
    held = [reading for reading in readings if reading.state >= State.UNKNOWN]
    if len(held) != 1 or (gap := held[0].gap) is None or not _is_certain(held[0], gap):
        return readings
    return [gap if reading is held[0] else reading for reading in readings]


def _is_certain(partial: Reading, gap: Reading) -> bool:
    if partial.holder is None or partial.option is None:
        return False
    search = _Search(partial.holder.frame)
    try:
        choices = search.among(partial.holder.call.items, partial.option.keys)
    except _Unclear:
        return False
    if len({choice.test for choice in choices}) != 1:
        return False
    is_written_off = gap.state is not State.ABSENT and gap.option == partial.option
    if not is_written_off and any(choice.is_of_value for choice in choices):
        return False  # a value that can be absent
    test = choices[0].test
    return _can_go_both_ways(test, search.frame) and not _is_tested_again(test, search.variables, partial.holder)


class _Search:
    """Finds the tests that decide an option's value, within one function."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.variables: set[str] = set()

    def among(self, items: list[ir.Item], keys: Keys) -> list[_Choice]:
        found = [
            choice
            for node in syntax.given_as(items, keys[0].name, keys[0].position)
            for choice in self._of(node, keys[1:])
        ]
        for spread in (item.value for item in items if item.spread):
            found += [_Choice(test, is_of_value or len(keys) == 1) for test, is_of_value in self._of(spread, keys)]
        return found

    def _of(self, node: ir.Node, keys: Keys) -> list[_Choice]:
        value = expressions.evaluate(node, self.frame)
        # A spread also decides by replacing the level that holds the option.
        if all(len(values.options(options.descend(value, path))) == 1 for path in (keys, keys[:1])):
            return []
        match node:
            case ir.Operation(operator="if" | "and", operands=[test, *arms]):
                return [_Choice(test, not keys), *(choice for arm in arms for choice in self._of(arm, keys))]
            case ir.Record() if keys:
                return self.among(node.items, keys)
            case ir.Call() if keys and (made := values.origin(value)) is not None and made.node is node:
                return self.among(node.items, keys)
            case ir.Name() if node.id not in self.variables:
                return self._of_variable(node, keys)
        raise _Unclear

    def _of_variable(self, name: ir.Name, keys: Keys) -> list[_Choice]:
        scope, found = self.frame.scope, []
        if scope.declaring(name.id) is not scope or scope.writers(name.id):
            raise _Unclear
        self.variables.add(name.id)
        around = syntax.guards(name)
        for event in self.frame.context.program.events(scope, name.id):
            path = [member.name for member in event.path]
            if event.kind != "assign" or event.operator or event.value is None or None in path:
                raise _Unclear
            if path == [key.name for key in keys[: len(path)]]:
                for construct, _ in (guard for guard in event.guards if guard not in around):
                    if not isinstance(construct, ir.If):
                        raise _Unclear
                    found.append(_Choice(construct.test, len(path) == len(keys)))
                found += self._of(event.value, keys[len(path) :])
        return found


def _can_go_both_ways(test: ir.Node, frame: Frame) -> bool:
    """Where callers decide it, the loop is judged for each of them instead."""
    given = (expressions.evaluate(part, frame) for part in ir.walk(test) if isinstance(part, ir.Name | ir.Member))
    waiting = [root.needs for value in given for root in values.roots(value) if isinstance(root, values.Unknown)]
    if any(needs is not None and callers(frame.context.program, needs) for needs in waiting):
        return False
    return operators.truth(expressions.evaluate(test, frame)) is None


def _is_tested_again(test: ir.Node, variables: set[str], holder: Invocation) -> bool:
    """Whether a test on the way to the call looks at the options or at what chose them."""
    scope, call = holder.frame.scope, holder.call
    if syntax.mentions(test, variables):
        return True
    names = variables | {syntax.dotted(part) for part in ir.walk(test) if not isinstance(part.parent, ir.Member)}
    constructs = [construct for construct, _ in syntax.guards(call)]
    constructs += [branch for branch in scope.index.early_exits if branch.order < call.order]
    others = (syntax.condition_of(construct) for construct in constructs)
    return any(other is not test and syntax.mentions(other, names - {""}) for other in others if other)
