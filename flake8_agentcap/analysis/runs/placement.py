"""Where a cap can be written so that nothing else changes.

Best is where the options are built, if only this run gets them. Else the call is given a copy that has the cap.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from flake8_agentcap import ir, npm
from flake8_agentcap.analysis import options
from flake8_agentcap.analysis.runs import sharing
from flake8_agentcap.analysis.runs.later_changes import may_change_later
from flake8_agentcap.analysis.runs.readings import read_value
from flake8_agentcap.analysis.runs.sites import RunSite
from flake8_agentcap.analysis.runs.states import State
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.model import Cap, Entry, Key, Option
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import arguments, calls, expressions, members, modules, values
from flake8_agentcap.semantic.inference.values import ABSENT, BoundExpr, Const, External, Invocation, Value
from flake8_agentcap.verdict import Joins, OptionEdit, Step, Symbol

Keys = tuple[Key, ...]


class LeftAlone(Exception):
    """The fix is not made; the message says why."""


class Amount(NamedTuple):
    number: str
    variable: str = ""  # that holds the number at the reported call


def steps_to(keys: Keys, entry: Entry) -> tuple[Step, ...]:
    steps = []
    for key in keys:
        step = Step(key.name, key.position)
        for wrapper in (found for found in entry.wrappers if found.argument == key.name):
            module, _, made = wrapper.call.rpartition(".")
            step = step._replace(wrapper=Symbol(module, made), copier=wrapper.copier)
        steps.append(step)
    return tuple(steps)


def _as_imported(module: str, site: RunSite) -> str:
    """The specifier that gives the same release as the run's own import, which may be an alias or a URL."""
    use, package = site.judgement.use, npm.split_package(module)[0]
    if use.made is None or (imported := modules.import_of(use.made, package)) is None:
        return module
    specifier, project = imported[1], use.frame.context.program.project
    if (published := npm.published(specifier)) is not None:
        return specifier if published.module == module else module
    alias = npm.split_package(specifier)[0] + module[len(package) :]
    if project.unaliased(alias, site.scope.path) != module:
        raise LeftAlone(f"this file cannot import `{module}` as `{alias}`, which is the release that it runs")
    return alias


def written_at(holder: ir.Node, keys: Keys, *, spreads: bool = True) -> Iterator[ir.Node]:
    """The expressions that the call or record itself gives for the option."""
    if not keys:
        yield holder
    elif isinstance(holder, ir.Call | ir.Record):
        for node in syntax.given_as(holder.items, keys[0].name, keys[0].position):
            yield from written_at(node, keys[1:], spreads=spreads)
        for item in holder.items:
            yield from written_at(item.value, keys) if spreads and item.spread == "**" else ()


class Placement:
    """The edits that set one option of one run. Its methods raise `LeftAlone`."""

    def __init__(
        self, site: RunSite, cap: Cap, option: Option, amount: Amount, path: Iterable[str | None] = ()
    ) -> None:
        """`path` has the names that lead from the run to the call that takes the option, if that is another."""
        self._site, self._cap, self._option, self._amount = site, cap, option, amount
        self._use = site.judgement.use
        self._path = frozenset([*path, *(key.name for key in option.keys)])
        self._own_use = sharing.OwnUse(site, self._path)
        self._own: set[ir.Node] = set()
        self._seen: set[tuple[Value, int]] = set()

    def in_call(self, call: Invocation) -> list[OptionEdit]:
        keys = self._option.keys
        self._check_own(call.expr)
        self._check_nothing_is_hidden(call)
        try:
            return self._in_holder(call.expr, keys)
        except LeftAlone:
            if call.call is not self._site.call:
                raise
        edit = self._set(call.expr, keys)
        self._check_copy(call)
        held = (values.roots(self._given(call.expr, keys[: depth + 1])) for depth in range(len(keys)))
        lacking = (any(map(values.is_missing, roots)) for roots in held)
        steps = (step._replace(may_be_none=lacks) for step, lacks in zip(edit.steps, lacking, strict=True))
        return [edit._replace(steps=tuple(steps))]

    def in_store(self, stored: BoundExpr | Value) -> OptionEdit:
        """For `agent.limit = None`."""
        elsewhere = LeftAlone(f"`{self._option.last_name}` is assigned elsewhere")
        if not isinstance(stored, BoundExpr) or not isinstance(store := stored.node.parent, ir.Assign):
            raise elsewhere
        if stored.frame.scope.module is not self._site.scope.module or stored.frame.invocation is not None:
            raise elsewhere  # a helper may get other objects too
        value = expressions.force(stored)
        return self._edit(OptionEdit("assign", store.line, store.column, (), None), value, [stored])

    def is_set(self, value: Value) -> bool:
        return self._states(value) == {State.SET}

    def _in_holder(self, holder: BoundExpr, keys: Keys) -> list[OptionEdit]:
        """The holder is a call or a record."""
        assert isinstance(holder.node, ir.Call | ir.Record)
        spreads = [item.value for item in holder.node.items if item.spread == "**"]
        if isinstance(holder.node, ir.Call) and len(spreads) == 1 and not any(written_at(holder.node, keys[:1])):
            try:
                return self._in_value(expressions.evaluate(spreads[0], holder.frame), keys)
            except LeftAlone:
                if len(keys) > 1:
                    raise
        given = self._given(holder, keys[:1])
        if len(keys) == 1 or values.is_missing(given):
            return [self._set(holder, keys)]
        return self._in_value(given, keys[1:])

    def _in_value(self, value: Value, keys: Keys) -> list[OptionEdit]:
        edits: list[OptionEdit] = []
        for one in values.options(value):
            if (one, len(keys)) not in self._seen and not self.is_set(options.descend(one, keys)):
                self._seen.add((one, len(keys)))
                edits += self._in_object(one, keys)
        return list(dict.fromkeys(edits))

    def _in_object(self, value: Value, keys: Keys) -> list[OptionEdit]:
        if not isinstance(value, values.Changed):
            return self._in_holder(self._built(value), keys)
        name = keys[0].name or ""
        for root in values.roots(value):
            self._built(root)
        if isinstance(value, values.Updated) and value.key == name and len(keys) == 1:
            return [self.in_store(value.value)]
        if members.stored(value, name) is not members.stored(value.base, name):
            raise self._shared()
        below = value.base
        while isinstance(below, values.Updated) and below.key not in (None, name):
            below = below.base
        return self._in_value(below, keys)

    def _built(self, root: Value) -> BoundExpr:
        """The literal or constructor call, which only this run may get."""
        made = values.origin(root)
        if isinstance(root, values.Keywords):  # not the `**kwargs` of a function
            is_plain = not calls.entered(root.invocation.call, root.invocation.frame)
        else:
            is_plain = isinstance(root, values.Mapping) or (
                isinstance(root, External) and members.is_framework_object(root)
            )
        if made is None or not is_plain:
            raise self._shared()
        self._check_own(made)
        return made

    def _check_own(self, made: BoundExpr) -> None:
        if made.node not in self._own and not self._own_use.holds_for(made):
            raise self._shared()
        self._own.add(made.node)

    def _check_nothing_is_hidden(self, call: Invocation) -> None:
        """A new argument takes the place of one that is given elsewhere, with all that it holds."""
        first, is_nested = self._option.keys[0], len(self._option.keys) > 1
        if call.preset is not None:
            shifts = len(arguments.positional(call.preset).items) > 1 and first.position is not None
            holds = arguments.argument(call.preset, first.name, None) is not ABSENT
            if (is_nested and holds) or (shifts and (is_nested or first.name is None)):
                raise LeftAlone(f"some of its arguments are fixed elsewhere; set `{self._option.last_name}` there")
        others = [option for option in self._cap.option if option != self._option]
        is_new = self._cap.helper and values.is_missing(options.read(self._use, self._option))
        if is_new and options.first(self._use, others) is not ABSENT:
            raise LeftAlone(f"`{self._option.last_name}` here would replace the conditions that it has; add to those")

    def _shared(self) -> LeftAlone:
        return LeftAlone(
            f"other code may use the object that holds `{self._option.last_name}`; set it where that is built"
        )

    def _check_copy(self, call: Invocation) -> None:
        keys = self._option.keys
        for depth in range(1, len(keys)):
            for root in values.roots(self._given(call.expr, keys[:depth])):
                self._check_kind(root, keys[depth - 1])
        given = [*syntax.given_as(call.call.items, keys[0].name, keys[0].position)]
        given += [item.value for item in call.call.items if item.spread]
        if len(keys) > 1 and any(may_change_later(self._site, node, self._path) for node in given):
            raise LeftAlone(
                "its options may change after this call, which a copy would miss; "
                f"set `{self._option.last_name}` where they are built"
            )

    def _check_kind(self, root: Value, key: Key) -> None:
        """Only plain records and the framework's own class of options come through copying unchanged."""
        entry = self._use.spec
        wrappers = [patterns.last_name(wrapper.call) for wrapper in entry.wrappers if wrapper.argument == key.name]
        if isinstance(root, External):
            can_copy = patterns.last_name(root.name) in (wrappers or entry.mappings)
        elif isinstance(root, values.Mapping):
            functions = [item.value for item in root.record.items if isinstance(item.value, ir.Function)]
            can_copy = not wrappers and all(function.kind != "property" for function in functions)
        else:
            can_copy = values.is_missing(root) or (isinstance(root, values.Keywords) and not wrappers)
        if isinstance(root, values.Instance):
            raise LeftAlone(
                f"its `{root.kind.node.name}` cannot be copied safely; set `{self._option.last_name}` in that class"
            )
        if not can_copy:
            raise self._shared()

    def _given(self, holder: BoundExpr, keys: Keys) -> Value:
        if isinstance(holder.node, ir.Call):
            return options.argument_at(Invocation(holder.node, holder.frame), keys)
        return options.descend(expressions.force(holder), keys)

    def _states(self, value: Value) -> set[State]:
        return {read_value(self._use, self._cap, self._option, one).state for one in values.options(value)}

    def _set(self, holder: BoundExpr, keys: Keys) -> OptionEdit:
        node = holder.node
        kind = "call" if isinstance(node, ir.Call) else "record"
        edit = OptionEdit(kind, node.line, node.column, steps_to(keys, self._use.spec), None)
        replaced = [BoundExpr(old, holder.frame) for old in written_at(node, keys)]
        edit = self._edit(edit, self._given(holder, keys), replaced)
        is_at_hand = self._amount.variable and syntax.is_within(node, self._site.call)
        return edit._replace(value=self._amount.variable) if is_at_hand else edit

    def _edit(self, edit: OptionEdit, old: Value, replaced: list[BoundExpr]) -> OptionEdit:
        name = self._option.last_name or "the limit"
        if max(self._states(old), default=State.ABSENT) >= State.UNKNOWN:
            raise LeftAlone(f"`{name}` has a cap on some paths; give the others one too")
        module, _, helper = self._cap.helper.rpartition(".")
        edit = edit._replace(value=self._amount.number)
        if helper:
            edit = edit._replace(helper=Symbol(_as_imported(module, self._site), helper), joins=_way_to_join(old))
        if not edit.joins and not all(map(sharing.is_inert, replaced)):
            raise LeftAlone(f"the expression for `{name}` may do more than give a value")
        lists = (expr.node for expr in replaced if edit.joins in ("list", "either"))
        if any(may_change_later(self._site, node, self._path) for node in lists):
            raise LeftAlone(f"the list in `{name}` may change after this call, which a copy would miss")
        return edit


def _way_to_join(old: Value) -> Joins:
    """The conditions that are there must stay."""
    roots = values.roots(old)
    lacking = [root is ABSENT or isinstance(root, Const) for root in roots]
    if all(lacking):
        return ""
    lists = [isinstance(root, values.Items) for root in roots]
    return "list" if all(lists) else "either" if any(lists) or any(lacking) else "item"
