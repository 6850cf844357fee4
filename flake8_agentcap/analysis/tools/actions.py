"""What one call does with tainted input: deletes, or runs it."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.analysis import options, uses
from flake8_agentcap.analysis.tools import commands, databases
from flake8_agentcap.analysis.tools.sinks import DELETES_MANY, DELETES_ONE, RUNS, Harm
from flake8_agentcap.analysis.tools.taint import CLEAN, Sources, Taint
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.inference import calls, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import External

_IN_MEMORY = ("global.Map", "global.Set", "global.URL", "global.Headers")


def acts(call: ir.Call, frame: Frame, taint: Taint) -> Iterator[tuple[Harm, Sources]]:
    in_chain = CLEAN.union(*(taint.mentioned(item) for link in databases.chain_of(call) for item in link.items))
    sources = next(filter(None, map(taint.of, call.items)), taint.of(call))
    if not sources and not in_chain and not commands.saves_input(call, frame, taint):
        return
    for does in _kinds(call, frame):
        if found := list(_harms(does, call, frame, taint, sources)):
            yield from ((harm, sources or in_chain) for harm in found)
            return


def _harms(does: str, call: ir.Call, frame: Frame, taint: Taint, sources: Sources) -> Iterator[Harm]:
    name = syntax.spelled(call.callee)
    # JavaScript's `Function` takes its parameters first.
    subject = call.items[-1 if name == "Function" else 0] if call.items else None
    if does in ("shell", "program"):
        yield from commands.started(call, frame, taint, is_shell=does == "shell")
    elif does == "filtered":
        yield from databases.filtered(call, taint)
    elif does == "sql" and subject is not None:
        yield from databases.executed(call, frame, taint)
    elif does == "code" and subject is not None and taint.of(subject):
        yield Harm(RUNS, f"gives its input to `{name}`")
    elif does == "tree" and subject is not None and taint.of(subject) and not _is_temporary(subject, sources, frame):
        yield Harm(DELETES_MANY, f"removes a whole folder with `{name}`")
    elif does == "many" and sources and not databases.names_one_row(call):
        yield Harm(DELETES_MANY, f"deletes in bulk with `{name}`")
    elif does == "one" and sources and not _is_temporary(call, sources, frame):
        yield Harm(DELETES_ONE, f"calls `{name}`")


def _kinds(call: ir.Call, frame: Frame) -> Iterator[str]:
    catalog = frame.context.program.catalog
    for use in uses.made_by(catalog.actions, call, frame):
        if not use.spec.when or options.any_true(use, use.spec.when):
            yield use.spec.does
    specs = catalog.action_methods.find(syntax.last_name(call.callee))
    targets = [target for target, _ in calls.targets(call, frame)] if specs else []
    external = [target.name for target in targets if isinstance(target, External)]
    # The project's own functions are followed instead, and a `Map` in memory is no store.
    is_own = any(isinstance(target, values.Closure) for target in targets) or any(
        n.startswith(_IN_MEMORY) for n in external
    )
    if not is_own and (external or isinstance(call.callee, ir.Member)):
        yield from (spec.does for spec in specs)


def _is_temporary(node: ir.Node, sources: Sources, frame: Frame) -> bool:
    events = (event for part in ir.walk(node) for event in frame.scope.index.events.get(syntax.dotted(part), ()))
    parts = ir.walk(node, *(event.value for event in events if event.rebinds and event.value is not None))
    return any(name_suggests("temporary", name) for name in (*sources, *map(syntax.word, parts)))
