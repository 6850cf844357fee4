"""A catalogued thing in use: the call that makes it, what is then done to it, and the call that runs it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from flake8_agentcap import ir
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.model import Described, Entry
from flake8_agentcap.catalog.patterns import Table
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import (
    arguments,
    calls,
    classes,
    expressions,
    members,
    mutations,
    values,
    variables,
)
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import (
    BoundExpr,
    ClassValue,
    External,
    Instance,
    Invocation,
    Unknown,
    Value,
)

D = TypeVar("D", bound=Described, covariant=True)
T = TypeVar("T", bound=Described)

_MAX_CHAIN = 2_000
# Undescribed methods that give a part of the object, or something else made of it.
_TAKES_APART = re.compile(r"a?(?:get|list|to|as)(?:_|[A-Z]|$)")


class Link(NamedTuple):
    method: str
    invocation: Invocation


@dataclass(frozen=True)
class Use(Generic[D]):
    spec: D
    frame: Frame
    made: Invocation | None  # None where only the object's type is known
    holder: Value  # the object with its later changes; for a method, its receiver
    instance: Instance | None = None  # where a class of the project extends the framework's
    is_method: bool = False
    links: tuple[Link, ...] = ()  # newest first
    discarded: tuple[Link, ...] = ()  # calls whose changed copy is thrown away
    undescribed: tuple[Link, ...] = ()  # methods and wrappers on the way to the run that the catalog does not know
    run: Invocation | None = None
    method: str = ""
    agent: Use[Described] | None = None  # for a limiter, the loop that it is given to

    @property
    def origin(self) -> Invocation | None:
        """The call that the user wrote to make it."""
        return self.made if self.instance is None else self.instance.invocation


def made_by(table: Table[T], call: ir.Call, frame: Frame, endings: Table[T] | None = None) -> Iterator[Use[T]]:
    """The catalogued things that the call itself is or makes."""
    seen: set[T] = set()
    for target, invocation in calls.targets(call, frame):
        found: list[Use[T]] = []
        if isinstance(target, External):
            found = [_direct(spec, target, invocation) for spec in table.find(target.name)]
        elif isinstance(target, ClassValue) and any(table.find(base.name) for base in classes.lineage(target)[1]):
            found = list(held_in(table, variables.settled(BoundExpr(call, frame))))
        if endings is not None and not found and isinstance(target, Unknown | External):
            found = [Use(spec, frame, invocation, target) for spec in endings.find(f"x.{syntax.trail(call.callee)}")]
        for use in found:
            if use.spec not in seen:
                seen.add(use.spec)
                yield use


def _direct(spec: T, target: External, invocation: Invocation) -> Use[T]:
    receiver = _receiver(target)
    holder = receiver or variables.settled(invocation.expr)
    use = Use(spec, invocation.frame, invocation, holder, is_method=receiver is not None)
    return _with_history(use, holder) if isinstance(spec, Entry) and receiver is None else use


def _receiver(method: External) -> Value | None:
    return method.owner if method.parent is not None and method.parent.name.endswith(")") else None


def held_in(table: Table[T], value: Value) -> Iterator[Use[T]]:
    """The catalogued things that the value may be."""
    for root in values.roots(value):
        instance = root if isinstance(root, Instance) else None
        view = classes.external_view(instance) if instance else root
        if not isinstance(view, External) or not view.name.endswith("()"):
            continue
        frame = view.invocation.frame if view.invocation else instance.kind.frame if instance else None
        receiver = _receiver(view)
        for spec in table.find(view.name[:-2]) if frame else ():
            if frame is not None:
                yield Use(spec, frame, view.invocation, receiver or value, instance, receiver is not None)


def run_by(call: ir.Call, frame: Frame) -> Iterator[Use[Entry]]:
    """The loops that the call runs on an object made earlier: its receiver, or else one that it is given."""
    catalog = frame.context.program.catalog
    if isinstance(call.callee, ir.Member) and (name := call.callee.name) in catalog.run_methods:
        stages = _stages(expressions.evaluate(call.callee.owner, frame))
        piped = (use for stage in stages for use in objects(stage, frame) if name in use.spec.runs)
        yield from (replace(use, run=Invocation(call, frame), method=name) for use in piped)
    for target, invocation in calls.targets(call, frame):
        if isinstance(target, External) and (method := patterns.last_name(target.name)) in catalog.run_methods:
            found = list(traced(target.parent, target.owner, frame)) if target.parent and target.owner else []
            found = found or list(_handed_to(target, invocation))
            yield from (replace(use, run=invocation, method=method) for use in found if method in use.spec.runs)


def _stages(pipeline: Value) -> Iterator[Value]:
    """The parts of `prompt | agent | parser`, each of which gets the options of its run."""
    for root in values.roots(pipeline):
        if isinstance(root, values.Combined) and root.operator == "|":
            for side in (root.left, root.right):
                yield from (side, *_stages(side))


def _handed_to(runner: External, invocation: Invocation) -> Iterator[Use[Entry]]:
    frame = invocation.frame
    catalog = frame.context.program.catalog
    owners = catalog.triggers.owners(runner.name)
    for entry in (entry for entry in catalog.all_entries if entry.framework.name in owners):
        for first, *rest in (option.keys for option in entry.given_as):
            given = arguments.argument(invocation, first.name, first.position)
            for key in rest:
                given = members.option(given, key.name or "")
            yield from (use for use in objects(given, frame) if use.spec is entry)


def recognised(call: ir.Call, frame: Frame) -> Iterator[Use[Entry]]:
    """What the call may run, where nothing says what its receiver is."""
    method = syntax.last_name(call.callee)
    if isinstance(call.callee, ir.Member) and isinstance(owner := expressions.evaluate(call.callee, frame), Unknown):
        for entry in frame.context.program.catalog.all_entries:
            if entry.recognised_by is not None and method in entry.runs:
                yield Use(entry, frame, None, owner, run=Invocation(call, frame), method=method)


def objects(value: Value, frame: Frame) -> Iterator[Use[Entry]]:
    """The loops that the value may be ready to run."""
    for external in classes.externals(value):
        yield from traced(external, value, frame)


def traced(external: External, holder: Value, frame: Frame) -> Iterator[Use[Entry]]:
    """Follows a chain such as `Wrapper(Graph().add().compile())` back to its constructor."""
    catalog = frame.context.program.catalog
    chain: list[tuple[External, Value]] = [(external, holder)]
    while True:
        made = chain[-1][0]
        if not made.name.endswith("()") and patterns.last_name(made.name) not in catalog.inner_members:
            return
        if made.name.endswith("()") and (specs := catalog.entries.find(made.name[:-2])):
            yield from filter(None, (_chained(spec, chain, frame) for spec in specs if spec.runs))
            return
        earlier, its_holder = _wrapped(made) if _is_wrapper(made, frame) else (made.parent, made.owner)
        if earlier is None or its_holder is None or len(chain) > _MAX_CHAIN:
            return
        chain.append((earlier, its_holder))


def _is_wrapper(made: External, frame: Frame) -> bool:
    """Whether it is an object of a framework's class that the catalog gives no other meaning."""
    catalog = frame.context.program.catalog
    name = made.name.removesuffix("()")
    return "(" not in name and members.is_framework_object(made) and not catalog.tools.find(name)


def _wrapped(wrapper: External) -> tuple[External | None, Value | None]:
    """The object that a constructor is given first, and the same with its changes."""
    if wrapper.invocation is None or not (items := wrapper.invocation.call.items):
        return None, None
    given = expressions.evaluate(items[0].value, wrapper.invocation.frame)
    return next(classes.externals(given), None), given


def _chained(spec: Entry, chain: list[tuple[External, Value]], frame: Frame) -> Use[Entry] | None:
    made, base = chain[-1]
    instance = next((root for root in values.roots(base) if isinstance(root, Instance)), None)
    use = Use(spec, frame, made.invocation, chain[0][1], instance)
    for step, holder in chain[:-1]:
        use, method = _with_history(use, holder), patterns.last_name(step.name)
        if step.invocation is None:
            if method not in spec.within:
                return None
        elif method in (*spec.chain, *spec.setters):
            use = replace(use, links=(*use.links, Link(method, step.invocation)))
        elif method in spec.runs or _TAKES_APART.match(method):
            return None
        else:
            use = replace(use, undescribed=(*use.undescribed, Link(method, step.invocation)))
    return _with_history(use, base)


def _with_history(use: Use[T], holder: Value) -> Use[T]:
    spec = use.spec
    if not isinstance(spec, Entry) or not (spec.setters or spec.chain):
        return use
    called = [Link(found.method, found.invocation) for found in reversed(mutations.history(holder))]
    return replace(
        use,
        links=(*use.links, *(link for link in called if link.method in spec.setters)),
        discarded=(*use.discarded, *(link for link in called if link.method in spec.chain and _is_lost(link))),
    )


def _is_lost(link: Link) -> bool:
    return syntax.is_discarded(link.invocation.call)


def calls_on(value: Value) -> list[Link]:
    """Every method called on the way to this object, in a chain or one by one."""
    links: list[Link] = []
    while True:
        links += [Link(found.method, found.invocation) for found in mutations.history(value)]
        made = values.sole(value)
        if not isinstance(made, External) or made.invocation is None or (receiver := _receiver(made)) is None:
            return links
        links.append(Link(patterns.last_name(made.name), made.invocation))
        value = receiver
