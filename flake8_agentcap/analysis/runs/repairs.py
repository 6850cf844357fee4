"""The edits by which `--fix` gives a loop a working cap."""

from __future__ import annotations

from flake8_agentcap import ir
from flake8_agentcap.analysis import options
from flake8_agentcap.analysis.runs.advice import advice, invocation_at, is_misplaced, main_caps, option_for
from flake8_agentcap.analysis.runs.ignored_options import is_turn_cap
from flake8_agentcap.analysis.runs.judging import default_of
from flake8_agentcap.analysis.runs.sites import RunSite
from flake8_agentcap.analysis.runs.states import State
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.model import Cap, Entry, Option
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import values
from flake8_agentcap.semantic.inference.values import Invocation
from flake8_agentcap.verdict import Fix, OptionEdit, Step, Symbol


def plan(site: RunSite) -> Fix:
    use, cause = site.judgement.use, site.judgement.cause
    if use.frame.context.assumed:
        return Fix("its options come from its callers, and a change here would affect them all")
    if site.call in site.scope.index.handed_calls:
        return Fix(f"the run is handed to a thread; {advice(site)}")
    if use.instance is not None and use.made is not use.origin and use.spec.at != "run":
        return Fix("its class passes the options on in its own way")
    cap, option = _target(site)
    amount = _kept_amount(site, cap) if _has_amount_to_keep(site, cap) else _usual_amount(use, cap)
    if amount is None:
        return Fix(f"the value of `{cause.label}` is not a constant")
    if cause.state is not State.IGNORED:
        inner = cause.innermost
        if inner is not cause and inner.option and inner.holder and _is_inside(inner.holder, site):
            return Fix(f"set `{inner.label}` to {amount}", (_edit(inner.holder, inner.option, amount, use),))
        if cause.option is not None and cause.option.role == "object":
            return _reassigned(site, cause.option.last_name, amount)
    if cap is None or option is None or (invocation := invocation_at(site, option)) is None:
        return Fix(f"no option of this call caps it; {advice(site)}")
    if (held := _held_by_an_object(use, option)) is not None:
        made, rest = held
        if made is None or not _is_inside(made, site):
            return Fix(f"other code may use the object that holds `{rest.label}`; set it where that is built")
        invocation, option = made, rest
    edit, written = _edit(invocation, option, amount, use), amount
    if cap.helper:
        module, _, name = cap.helper.rpartition(".")
        keeps = cause.cap is cap and cause.inner is None and _is_a_condition(options.read(use, option))
        edit, written = edit._replace(helper=Symbol(module, name), joins=keeps), f"`{name}({amount})`"
    is_moved = _has_amount_to_keep(site, cap) and _decoy_as_written(site) is not None
    removal = [_edit(cause.holder, cause.option, None, use)] if is_moved and cause.holder and cause.option else []
    summary = f"add {written} to `{option.label}`" if edit.joins else f"set `{option.label}` to {written}"
    return Fix(summary, (*removal, edit))


def _held_by_an_object(use: Use[Entry], option: Option) -> tuple[Invocation | None, Option] | None:
    """Where the option is within an object that no edit can copy: the call that builds it, and the path from there."""
    if use.frame.scope.module.language != "python":
        return None
    for depth in reversed(range(1, len(option.keys))):
        container = option._replace(keys=option.keys[:depth])
        if any(wrapper.argument == container.last_name for wrapper in use.spec.wrappers):
            return None
        value = options.read(use, container)
        for root in values.roots(value):
            is_mapping = isinstance(root, values.External) and patterns.last_name(root.name) in use.spec.mappings
            if isinstance(root, values.External | values.Instance) and not is_mapping:
                return root.invocation if root is value else None, option._replace(keys=option.keys[depth:])
    return None


def _is_a_condition(value: values.Value) -> bool:
    return options.is_set(value) is not False and not isinstance(value, values.Const)


def _target(site: RunSite) -> tuple[Cap | None, Option | None]:
    use, cause = site.judgement.use, site.judgement.cause
    caps = [cap for cap in main_caps(use) if cap.unit == "turns" or cap.helper]
    if use.spec.fix is not None:
        return next((cap for cap in caps if use.spec.fix in cap.option), None), use.spec.fix
    if cause.cap is not None and cause.cap.unit == "seconds" and cause.cap.default:
        caps = [cause.cap]
    if cause.amount is not None and cause.amount > 0:
        meant = [cap for cap in main_caps(use) if cap.unit != "condition" and is_misplaced(cap, cause)]
        caps = [cap for cap in meant if any(_is_at_hand(site, option) for option in cap.option)] or caps
    cap = cause.cap if cause.cap in caps else next(iter(caps), None)
    return cap, None if cap is None else option_for(cap, site)


def _is_at_hand(site: RunSite, option: Option) -> bool:
    return invocation_at(site, option) is not None and _held_by_an_object(site.judgement.use, option) is None


def _usual_amount(use: Use[Entry], cap: Cap | None) -> str:
    """The framework's own default where that is a usable one."""
    settings = use.frame.context.program.settings
    default = default_of(use, cap) if cap else None
    own = 0 if default is None else default.turns or default.seconds or 0
    return str(own if 1 < own <= settings.max_turns else min(settings.fix_turns, settings.max_turns))


def _has_amount_to_keep(site: RunSite, cap: Cap | None) -> bool:
    """Whether the ignored option counts what the working one does."""
    use, decoy = site.judgement.use, site.judgement.cause
    if decoy.state is not State.IGNORED or decoy.option is None or cap is None:
        return False
    if decoy.inner is not None:
        return decoy.amount is not None and decoy.unit == "turns"
    name = decoy.option.last_name
    if name == "stopWhen" or cap.unit not in ("turns", "condition"):
        return decoy.amount is not None
    return is_turn_cap(name, use.spec)


def _kept_amount(site: RunSite, cap: Cap | None) -> str | None:
    use, decoy = site.judgement.use, site.judgement.cause
    written = _decoy_as_written(site)
    name = "" if written is None else _source_name(written)
    if decoy.amount is None:
        return name or None
    is_turns = cap is None or cap.unit in ("turns", "condition")
    if is_turns and not 1 <= decoy.amount <= use.frame.context.program.settings.max_turns:
        return _usual_amount(use, cap)
    return name or str(decoy.amount if decoy.amount % 1 and not is_turns else int(decoy.amount))


def _source_name(node: ir.Node) -> str:
    """A variable as the source spells it. A member is left alone, since it may be written as `a?.b` or `a["b"]`."""
    return syntax.last_name(node) if isinstance(node, ir.Name) else ""


def _decoy_as_written(site: RunSite) -> ir.Node | None:
    """The ignored option's expression, where the reported call itself spells it out."""
    decoy = site.judgement.cause
    if decoy.holder is None or decoy.holder.call is not site.call or decoy.option is None or decoy.inner is not None:
        return None
    node: ir.Node = site.call
    for name, position, *_ in decoy.option.keys:
        items = node.items if isinstance(node, ir.Call | ir.Record) else []
        found = [item for item in items if name and item.name == name]
        if not found and position is not None and isinstance(node, ir.Call):
            found = [item for item in items if item.name is None and not item.spread][position : position + 1]
        if not found:
            return None
        node = found[0].value
    return node


def _is_inside(holder: Invocation, site: RunSite) -> bool:
    return holder.frame.scope is site.scope and syntax.is_within(holder.call, site.call)


def _edit(invocation: Invocation, option: Option, value: str | None, use: Use[Entry]) -> OptionEdit:
    steps = []
    for name, position, *_ in option.keys:
        step = Step(name, position)
        for wrapper in (found for found in use.spec.wrappers if found.argument == name):
            module, _, made = wrapper.call.rpartition(".")
            step = step._replace(wrapper=Symbol(module, made), copier=wrapper.copier)
        steps.append(step)
    return OptionEdit("call", invocation.call.line, invocation.call.column, tuple(steps), value)


def _reassigned(site: RunSite, name: str, amount: str) -> Fix:
    """For a cap that a later assignment lifts."""
    for layer in values.layers(site.judgement.use.holder):
        stored = layer.value if isinstance(layer, values.Updated) and layer.key == name else None
        store = (
            stored.node.parent if isinstance(stored, values.BoundExpr) and stored.frame.scope is site.scope else None
        )
        if isinstance(store, ir.Assign) and syntax.last_name(store.target) == name:
            return Fix(f"set `{name}` to {amount}", (OptionEdit("assign", store.line, store.column, (), amount),))
    return Fix(f"`{name}` is assigned elsewhere")
