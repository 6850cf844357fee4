"""What to write instead: in words for the message, and as edits for `--fix`."""

from __future__ import annotations

from flake8_agentcap import ir
from flake8_agentcap.analysis import options, syntax
from flake8_agentcap.analysis.flow import values
from flake8_agentcap.analysis.flow.values import Invocation
from flake8_agentcap.analysis.runs.judging import Judgement, caps_of, default_of
from flake8_agentcap.analysis.runs.readings import Reading, State
from flake8_agentcap.analysis.runs.sites import Site
from flake8_agentcap.analysis.uses import Use
from flake8_agentcap.catalog.catalog import means
from flake8_agentcap.catalog.model import Cap, Entry, Option
from flake8_agentcap.verdict import Fix, OptionEdit, Step, Symbol

_PLACES = {"": "its constructor", "run": "the run call"}


def advice(site: Site) -> str:
    use = site.judgement.use
    settable = [(cap, option) for cap in _main_caps(use) if (option := _option_for(cap, site))]
    if use.spec.advice and not any(cap.unit != "condition" for cap, _ in settable):
        return use.spec.advice
    shown = settable[:1] + [pair for pair in settable[1:] if pair[0].unit in ("usd", "seconds")][:1]
    return "set " + " or ".join(_described(cap, option, site) for cap, option in shown) if shown else "add a timeout"


def _main_caps(use: Use[Entry]) -> list[Cap]:
    return [cap for cap in caps_of(use) if not cap.rare and cap.option]


def _option_for(cap: Cap, site: Site) -> Option | None:
    """Of the places where the cap can go, one at the reported call if there is one."""
    use = site.judgement.use
    choices = [option for option in cap.option if option.role != "object"]
    here = (option for option in choices if _invocation_at(site, option))
    return next(
        here, next((option for option in choices if options.invocations(use, option.role)), next(iter(choices), None))
    )


def _invocation_at(site: Site, option: Option) -> Invocation | None:
    use = site.judgement.use
    found = [use.origin] if not option.role and use.origin else options.invocations(use, option.role)
    return next((invocation for invocation in found if invocation.call is site.call), None)


def _described(cap: Cap, option: Option, site: Site) -> str:
    first = option.keys[0]
    label = f"{option.label}: {cap.helper.rpartition('.')[2]}(n)" if cap.helper else option.label
    if option.role not in _PLACES and first.name is None and len(option.keys) == 1:
        return f"a limit with `{option.role}()`"
    ordinal = {1: "second", 2: "third"}.get(first.position or 0) if first.name is None else None
    where = f" in the {ordinal} argument" if ordinal else ""
    if not _invocation_at(site, option):
        where += f" {'of' if where else 'on'} {_PLACES.get(option.role, f'`{option.role}`')}"
    return f"`{label}`{where}"


def plan(site: Site) -> Fix:
    judgement = site.judgement
    use, cause = judgement.use, judgement.cause
    if use.frame.world.assumed:
        return Fix("its options come from its callers, and a change here would affect them all")
    if use.instance is not None and use.made is not use.origin and use.spec.at != "run":
        return Fix("its class passes the options on in its own way")
    cap, option = _target(site)
    inner = cause.innermost
    amount = _amount(judgement, cap, site)
    if amount is None:
        return Fix(f"the value of `{cause.label}` is not a constant")
    if inner is not cause and inner.state is not State.IGNORED and _is_inside(inner.holder, site) and inner.option:
        return Fix(f"set `{inner.label}` to {amount}", (_edit(inner.holder or use.made, inner.option, amount, use),))
    if cause.option is not None and cause.option.role == "object" and cause.state is not State.IGNORED:
        return _reassigned(site, cause, amount)
    if cap is None or option is None or not _invocation_at(site, option):
        return Fix(f"no option of this call caps it; {advice(site)}")
    edit = _edit(_invocation_at(site, option), option, amount, use)
    if cap.helper:
        module, _, name = cap.helper.rpartition(".")
        keeps = cause.cap is cap and cause.inner is None and not _is_empty(options.read(use, option))
        edit = edit._replace(helper=Symbol(module, name), joins=keeps)
    removal = [_edit(cause.holder, cause.option, None, use)] if cause.option and _is_movable(cause, site) else []
    return Fix(f"set `{option.label}` to {amount}", (*removal, edit))


def _is_empty(value: values.Value) -> bool:
    return options.is_set(value) is False


def _target(site: Site) -> tuple[Cap | None, Option | None]:
    use, cause = site.judgement.use, site.judgement.cause
    caps = [cap for cap in _main_caps(use) if cap.unit == "turns" or cap.helper]
    if cause.cap is not None and cause.cap.unit == "seconds" and cause.cap.default:
        caps = [cause.cap]
    if use.spec.fix is not None:
        return next(cap for cap in caps if use.spec.fix in cap.option), use.spec.fix
    cap = cause.cap if cause.cap in caps else next(iter(caps), None)
    return cap, cap and _option_for(cap, site)


def _amount(judgement: Judgement, cap: Cap | None, site: Site) -> str | None:
    use, cause = judgement.use, judgement.cause
    settings = use.frame.world.program.settings
    default = default_of(use, cap) if cap else None
    small = default and (default.turns or default.seconds)
    amount = small if small and 1 < small <= settings.max_turns else min(settings.fix_turns, settings.max_turns)
    if cause.state is not State.IGNORED or not _is_a_count(cause):
        return str(amount)
    if cause.amount is None:
        return None if cause.inner is None and cause.origin is None else str(amount)
    written = _written(cause, site)
    if not 1 <= cause.amount <= settings.max_turns:
        return str(amount)
    return syntax.dotted(written).partition("#")[0] if isinstance(written, ir.Name) else str(int(cause.amount))


def _is_a_count(decoy: Reading) -> bool:
    name = decoy.option.keys[-1].name if decoy.option and decoy.option.keys else None
    if decoy.inner is not None:
        return decoy.innermost.cap is not None and decoy.innermost.cap.unit == "turns" and "Tool" not in decoy.label
    return name is not None and (means("turn_cap", name) or (name == "stopWhen" and decoy.amount is not None))


def _written(decoy: Reading, site: Site) -> ir.Node | None:
    """The decoy's expression, where the reported call itself spells it out."""
    if decoy.holder is None or decoy.holder.call is not site.call or decoy.option is None or decoy.inner is not None:
        return None
    node: ir.Node | None = site.call
    for name, position, _ in decoy.option.keys:
        items = node.items if isinstance(node, ir.Call | ir.Record) else []
        plain = [item for item in items if item.name is None and not item.spread]
        at = plain[position] if position is not None and position < len(plain) and isinstance(node, ir.Call) else None
        node = item.value if (item := next((item for item in items if name and item.name == name), at)) else None
    return node


def _is_movable(decoy: Reading, site: Site) -> bool:
    return decoy.state is State.IGNORED and _is_a_count(decoy) and _written(decoy, site) is not None


def _is_inside(holder: Invocation | None, site: Site) -> bool:
    return holder is not None and holder.frame.scope is site.scope and syntax.is_within(holder.call, site.call)


def _edit(invocation: Invocation | None, option: Option, value: str | None, use: Use[Entry]) -> OptionEdit:
    assert invocation is not None
    steps = []
    for name, position, _ in option.keys:
        wrapper = next((found for found in use.spec.wrappers if found.argument == name), None)
        module, _, made = wrapper.call.rpartition(".") if wrapper else ("", "", "")
        steps.append(Step(name, position, Symbol(module, made), wrapper.copier) if wrapper else Step(name, position))
    return OptionEdit("call", invocation.call.line, invocation.call.column, tuple(steps), value)


def _reassigned(site: Site, cause: Reading, amount: str) -> Fix:
    """For a cap that a later assignment lifts."""
    name = cause.option.keys[-1].name if cause.option else None
    for node in ir.walk(*site.scope.body.statements):
        is_store = isinstance(node, ir.Assign) and isinstance(node.target, ir.Member) and node.target.name == name
        stored = [
            layer.value for layer in values.layers(site.judgement.use.holder) if isinstance(layer, values.Updated)
        ]
        if is_store and any(isinstance(spot, values.Spot) and spot.node.parent is node for spot in stored):
            return Fix(f"set `{name}` to {amount}", (OptionEdit("assign", node.line, node.column, (), amount),))
    return Fix(f"`{name}` is assigned elsewhere")
