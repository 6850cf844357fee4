"""What one call does with tainted input: deletes, or runs it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from flake8_agentcap import ir
from flake8_agentcap.analysis import options, uses
from flake8_agentcap.analysis.tools import commands, databases
from flake8_agentcap.analysis.tools.sinks import DELETES_MANY, DELETES_ONE, RUNS, Harm
from flake8_agentcap.analysis.tools.taint import CLEAN, Sources, Taint
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.catalog.model import Action
from flake8_agentcap.frontend import Usage
from flake8_agentcap.semantic import call_graph, roles, syntax
from flake8_agentcap.semantic.callers import Caller
from flake8_agentcap.semantic.inference import calls, values
from flake8_agentcap.semantic.inference.context import Frame
from flake8_agentcap.semantic.inference.values import External
from flake8_agentcap.semantic.program import Mention, Program, readable
from flake8_agentcap.semantic.references import References
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.words import words_in

_OFTEN_RENAMED = frozenset({"exec", "execFile", "execSync", "spawn", "rm"})  # by `promisify`, or at their import
_IN_MEMORY = ("global.Map", "global.Set", "global.URL", "global.Headers")


def may_act(program: Program) -> Iterator[Caller]:
    """The project's calls that have the name of a dangerous one, in a file that holds what must go with that name."""
    actions = (action for framework in program.catalog.frameworks for action in framework.action)
    wanted = sorted({words for action in actions for words in _words_of(action)})
    found: dict[Caller, None] = {}
    renamed: list[Mention] = []
    for name, *words in (words for words in wanted if "*" not in words[0]):
        tops = program.modules_naming(name, *words, usage=None if name in _OFTEN_RENAMED else Usage.CALLS)
        own = (top for top in tops if program.outside or not program.project.is_test(top.path))
        for scope in readable(own, [name]):
            handed = (call for call in scope.index.handed_calls if syntax.last_name(call.callee) == name)
            found.update(((call, scope), None) for call in (*scope.calls_by_name.get(name, ()), *handed))
            held = (
                node for node in scope.mentions.get(name, ()) if name in _OFTEN_RENAMED and _is_imported(node, scope)
            )
            renamed += [(node, scope) for node in held if not syntax.is_target(node) and not syntax.is_callee(node)]
    renamed += _default_imports(program)
    sites = References(program, partial(call_graph.plain_callers, program)).follow(renamed)
    yield from found | {(site.call, site.scope): None for site in sites if site.kind == "call"}


def _default_imports(program: Program) -> Iterator[Mention]:
    """Those of the packages that are themselves a dangerous function, under whatever name the file gives that."""
    for package in (form for form, _ in program.catalog.actions.rows() if "." not in form):
        for top in program.modules_holding(package):
            yield from ((node, top) for node in top.nodes if isinstance(node, ir.Import) and node.module == package)


def _is_imported(node: ir.Node, scope: Scope) -> bool:
    """As against a variable or a field that only has the same name."""
    while isinstance(node, ir.Member):
        node = syntax.without_await(node.owner)
    home = scope.declaring(node.id) if isinstance(node, ir.Name) else None
    return scope.outer is None or isinstance(node, ir.Import) or (home is not None and home.outer is None)


def _words_of(action: Action) -> Iterator[tuple[str, ...]]:
    for form in (form for pattern in action.calls for form in patterns.expanded(pattern)):
        package = sorted(words_in(form.removeprefix("global.").partition(".")[0]))[:1]
        yield (patterns.last_name(form), *(word for word in package if word != patterns.last_name(form)))
    yield from ((name, *([word] if word else [])) for name in action.methods for word in action.beside or [""])


def acts(call: ir.Call, frame: Frame, taint: Taint) -> Iterator[tuple[Harm, Sources]]:
    in_chain = CLEAN.union(*(taint.mentioned(item) for link in databases.chain_of(call) for item in link.items))
    sources = next(filter(None, map(taint.of, call.items)), taint.of(call))
    if not sources and not in_chain and not databases.may_wipe(call) and not _may_run_a_file(call, frame):
        return
    for does in _kinds(call, frame):
        saved = commands.saved_input(call, frame, taint) if does in ("shell", "program", "script") else CLEAN
        for harm in (found := list(_harms(does, call, frame, taint, sources))):
            if harm == databases.WIPES:
                yield harm, CLEAN
            elif does == "program" and harm.power == "shell":
                yield harm, commands.chosen_by(call, frame, taint) or sources or in_chain
            else:
                is_saved = does != "code" and harm.power == "code"
                yield harm, (saved if is_saved else CLEAN) or sources or in_chain
        if found:
            return


def _may_run_a_file(call: ir.Call, frame: Frame) -> bool:
    """Such a call need not be given the input. This spares resolving most others."""
    is_named = frame.context.program.catalog.actions.has_last_name(syntax.last_name(call.callee))
    return is_named or not commands.WRITES_FILE.isdisjoint(frame.scope.calls_by_name)


def is_action(call: ir.Call, frame: Frame) -> bool:
    """Whether the call can do harm, if it is given a model's input."""
    return any(_kinds(call, frame))


def _harms(does: str, call: ir.Call, frame: Frame, taint: Taint, sources: Sources) -> Iterator[Harm]:
    name = syntax.spelled(call.callee)
    # JavaScript's `Function` takes its parameters first.
    subject = call.items[-1 if name == "Function" else 0] if call.items else None
    if does in ("shell", "program"):
        yield from commands.started(call, frame, taint, is_shell=does == "shell")
    elif does == "script" and commands.saved_input(call, frame, taint):
        yield Harm(RUNS, f"saves its input and runs it with `{name}`", "code")
    elif does == "isolated" and sources:
        is_a_sandbox = name_suggests("sandbox", syntax.trail(call.callee)) or roles.role_of(call, frame) == "isolates"
        yield from [Harm(RUNS, f"gives its input to `{name}`", "code", "sandbox")] if is_a_sandbox else ()
    elif does == "stdin" and subject is not None and taint.of(subject):
        yield from commands.fed_to_a_shell(call, frame)
    elif does in ("all", "many") and databases.wipes(call, is_for_all=does == "all"):
        yield databases.WIPES
    elif does == "filtered":
        yield from databases.filtered(call, taint)
    elif does == "sql" and subject is not None:
        yield from databases.executed(call, frame, taint)
    elif does == "code" and subject is not None and taint.of(subject):
        yield Harm(RUNS, f"gives its input to `{name}`", "code")
    elif does == "tree" and subject is not None and taint.of(subject) and not _is_temporary(subject, sources, frame):
        yield Harm(DELETES_MANY, f"removes a whole folder with `{name}`")
    elif does == "many" and sources and not databases.names_one_row(call):
        yield Harm(DELETES_MANY, f"deletes in bulk with `{name}`")
    elif does == "one" and sources and not _is_temporary(call, sources, frame):
        yield Harm(DELETES_ONE, f"calls `{name}`")


def _kinds(call: ir.Call, frame: Frame) -> Iterator[str]:
    catalog = frame.context.program.catalog
    if roles.role_of(call, frame) == "isolates":
        yield "isolated"
        return
    for use in uses.made_by(catalog.actions, call, frame):
        if not use.spec.when or _is_switched_on(use):
            yield use.spec.does
    specs = catalog.action_methods.find(syntax.last_name(call.callee))
    targets = [target for target, _ in calls.targets(call, frame)] if specs else []
    external = [target.name for target in targets if isinstance(target, External)]
    # The project's own functions are followed instead, and a `Map` in memory is no store.
    is_own = any(isinstance(target, values.Closure) for target in targets) or any(
        n.startswith(_IN_MEMORY) for n in external
    )
    if specs and not is_own and not _is_on_a_map(call, frame) and (external or isinstance(call.callee, ir.Member)):
        yield from (spec.does for spec in specs)


def _is_switched_on(use: uses.Use[Action]) -> bool:
    """A tool that leaves `recursive` to its caller leaves it to the model."""
    answer = options.any_true(use, use.spec.when)
    return answer is not False if use.spec.does == "tree" else bool(answer)


def _is_on_a_map(call: ir.Call, frame: Frame) -> bool:
    """Whether the function treats the receiver as a `Map` or a `Set`: it asks `has`, or fills it and awaits nothing."""
    receiver = syntax.dotted(call.callee).rpartition(".")[0]
    others = (other for name in ("has", "set", "add") for other in frame.scope.calls_by_name.get(name, ()))
    same = [other for other in others if receiver and syntax.dotted(other.callee).rpartition(".")[0] == receiver]
    is_awaited = any(syntax.consumer(one) is not one.parent for one in (call, *same))
    return frame.scope.module.language != "python" and bool(same) and not is_awaited


def _is_temporary(node: ir.Node, sources: Sources, frame: Frame) -> bool:
    events = (event for part in ir.walk(node) for event in frame.scope.index.events.get(syntax.dotted(part), ()))
    parts = ir.walk(node, *(event.value for event in events if event.rebinds and event.value is not None))
    is_the_folder = any(name_suggests("work_folder", name) for name in (*sources, syntax.word(node)))
    return is_the_folder or any(name_suggests("temporary", name) for name in (*sources, *map(syntax.word, parts)))
