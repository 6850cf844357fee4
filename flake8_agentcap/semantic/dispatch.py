"""Which reads of a member may give a certain method, or what was stored in a certain field."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.frontend import Usage
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import classes, expressions, values
from flake8_agentcap.semantic.inference.values import ClassValue, External, Instance, Unknown
from flake8_agentcap.semantic.program import Program, rough_project_wide
from flake8_agentcap.semantic.scopes import Scope

_CONTAINERS = ("global.Map().get()", "global.Map().values()", "global.Array.from().find()")
_SAYS_NOTHING = frozenset({"any", "Any", "unknown", "object", "None", "Optional"})


class Resolution(IntEnum):
    """What shows that a call runs a function, the surest first."""

    VALUE = 1  # the evaluator
    TYPE = 2  # the receiver's declared type, of which this is an implementation
    STORE = 3  # the project puts it in that field, parameter or container
    NAME = 4  # the receiver is unknown, and the name is the same


class Read(NamedTuple):
    node: ir.Member
    scope: Scope
    resolution: Resolution


class _Reads(NamedTuple):
    """The reads of one name, by what is known of their receivers."""

    exact: dict[ir.Node, list[Read]]  # under the class that has the member, or the record
    inherited: dict[ir.Node | str, list[Read]]  # under a declared class, of which any subclass may stand there
    unknown: list[tuple[Read, frozenset[str]]]  # with the names in the annotation


def reads_of(
    program: Program, name: str, owner: ir.Class | ir.Record, home: Scope, *, is_function: bool
) -> Iterator[Read]:
    """`owner` is the class or record that has the member, in the scope `home`."""
    views = [program.shared, program] if program.outside else [program]
    reads = [_reads(view, name, is_function) for view in views]
    kinds: set[str] = set()
    yield from (read for found in reads for read in found.exact.get(owner, ()))
    if isinstance(owner, ir.Class):
        own, external = classes.lineage(ClassValue(owner, program.context().frame(home)))
        ancestors: list[ir.Node | str] = [*(kind.node for kind in own[1:]), *(base.name for base in external)]
        for ancestor in ancestors:
            yield from (read for found in reads for read in found.inherited.get(ancestor, ()))
        kinds = {name for kind in own for name in (kind.node.name, *kind.node.interfaces)}
    is_nominal = isinstance(owner, ir.Class) and bool(owner.interfaces)
    is_distinct = not name_suggests("built_in_method", name)
    for read, declared in (unknown for found in reads for unknown in found.unknown):
        if not declared.isdisjoint(kinds):
            yield read._replace(resolution=Resolution.TYPE)
        elif is_nominal and declared and declared.isdisjoint(home.top.words):
            continue
        elif is_distinct or (isinstance(owner, ir.Class) and _is_a_model(read.node.owner, owner)):
            yield read


def suggests_class(receiver: ir.Node, kind: ir.Class) -> bool:
    called, name = syntax.last_name(syntax.callee_of(receiver)), kind.name.lower()
    called = called.lower().replace("_", "").lstrip("#").removesuffix("s")
    return len(called) > 2 and bool(name) and (called in name or name in called)


def _is_a_model(receiver: ir.Node, kind: ir.Class) -> bool:
    """Then even `call` or `parse`, which built-in types have too, may be the class's method."""
    name = syntax.last_name(receiver)
    return suggests_class(receiver, kind) and (name_suggests("model", name) or name.lower().endswith("agent"))


@rough_project_wide
def _reads(program: Program, name: str, is_function: bool) -> _Reads:
    found = _Reads({}, {}, [])
    for node, scope in program.own_mentions(name, Usage.READS):
        if not isinstance(node, ir.Member) or syntax.is_target(node):
            continue
        if _may_be_called(node) if is_function else syntax.dotted(node.owner):
            _sort(node, scope, program, found)
    return found


def _may_be_called(node: ir.Member) -> bool:
    if isinstance(node.parent, ir.Member):
        return node.parent.name in ("bind", "call", "apply")
    if isinstance(node.parent, ir.Operation):
        return node.parent.operator in ("or", "??", "if")
    return not isinstance(node.parent, ir.Template | ir.If | ir.Loop | ir.Opaque)


def _sort(node: ir.Member, scope: Scope, program: Program, found: _Reads) -> None:
    receiver = expressions.evaluate(node.owner, program.context().frame(scope))
    roots = [root for root in values.roots(receiver) if not values.is_null(root)]
    is_typed = False
    for root in roots:
        skipped = root.after if isinstance(root, values.Super) else None
        root = values.sole(root.receiver) or root if isinstance(root, values.Super) else root
        if isinstance(root, values.Mapping):
            found.exact.setdefault(root.record, []).append(Read(node, scope, Resolution.VALUE))
        elif isinstance(root, Instance | ClassValue):
            kind = root.kind if isinstance(root, Instance) else root
            own, external = classes.lineage(kind)
            for holder in own[next((at + 1 for at, one in enumerate(own) if one.node is skipped), 0) :]:
                found.exact.setdefault(holder.node, []).append(Read(node, scope, Resolution.VALUE))
                members = holder.frame.scope.members_of(holder.node).get(node.name or "", ())
                if any(isinstance(member.value, ir.Function) for member in members):
                    break
            if isinstance(root, Instance) and root.invocation is None and skipped is None:
                found.inherited.setdefault(kind.node, []).append(Read(node, scope, Resolution.TYPE))
                is_typed = True
                if any(base.name.endswith(".Protocol") for base in external):
                    found.unknown.append((Read(node, scope, Resolution.NAME), frozenset()))
        elif isinstance(root, External) and root.invocation is None and root.name.endswith("()"):
            found.inherited.setdefault(root.name[:-2], []).append(Read(node, scope, Resolution.TYPE))
            is_typed = True
        elif isinstance(root, External) and not root.name.startswith("global."):
            is_typed |= _is_of_a_declared_type(root)
    unknown = [root for root in roots if isinstance(root, Unknown)]
    is_element = any(isinstance(root, External) and root.name.startswith(_CONTAINERS) for root in roots)
    if (unknown and not is_typed) or is_element or not roots:
        declared = frozenset().union(*(root.declared for root in unknown)) - _SAYS_NOTHING
        found.unknown.append((Read(node, scope, Resolution.NAME), declared))


def _is_of_a_declared_type(made: External) -> bool:
    """As a session is that a factory makes, where an annotation gives a library's class for the factory."""
    while made.parent is not None:
        made = made.parent
    return made.invocation is None and made.name.endswith("()")
