"""Every call in the project that reaches a model, found once: from each request, backwards through the call graph."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import requests
from flake8_agentcap.analysis.candidates import aliases, catalog_names, forms_of, frameworks
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.catalog.model import Model
from flake8_agentcap.semantic import call_graph, syntax
from flake8_agentcap.semantic.call_graph import Edge
from flake8_agentcap.semantic.callers import in_each_context
from flake8_agentcap.semantic.dispatch import Resolution
from flake8_agentcap.semantic.inference import calls, expressions, values
from flake8_agentcap.semantic.inference.context import InferenceContext
from flake8_agentcap.semantic.program import Program, project_wide, readable
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.words import words_in

HAND_WRITTEN = "hand-written"


class Request(NamedTuple):
    """A call that itself asks a model or starts a run."""

    call: ir.Call
    scope: Scope
    framework: str


class ModelCall(NamedTuple):
    """A call, by the surest way on which it leads to a request."""

    request: Request
    resolution: Resolution = Resolution.VALUE  # the least sure on that way
    is_unconditional: bool = True  # no helper on the way first looks for work


@dataclass
class ModelCalls:
    calls: dict[ir.Call, ModelCall] = field(default_factory=dict)
    functions: dict[Scope, ModelCall] = field(default_factory=dict)  # those that make such a call
    edges: dict[ir.Call, list[Edge]] = field(default_factory=dict)  # to those functions
    scopes: dict[str, dict[Scope, None]] = field(default_factory=dict)  # where the calls stand, by file

    def add(self, call: ir.Call, scope: Scope, found: ModelCall, *, spreads: bool = True) -> bool:
        """Whether that shows a new or a surer way from the scope to a model."""
        if call not in self.calls or found.resolution < self.calls[call].resolution:
            self.calls[call] = found
        self.scopes.setdefault(scope.path, {})[scope] = None
        if not spreads or (scope in self.functions and self.functions[scope].resolution <= found.resolution):
            return False
        self.functions[scope] = found._replace(is_unconditional=found.is_unconditional and _comes_first(call, scope))
        return True


@project_wide
def model_calls(program: Program) -> ModelCalls:
    found = ModelCalls()
    pending: list[Scope] = []
    if program.outside:
        known = model_calls(program.shared)
        found = ModelCalls(dict(known.calls), dict(known.functions), dict(known.edges))
        words = frozenset().union(*(program.index.names(path) or program.index.words(path) for path in program.outside))
        pending += [scope for scope in known.functions if scope.function.name in words]
    for request in _requests(program):
        call = request.call
        handed = call.parent.parent if call in request.scope.index.handed_calls and call.parent else None
        if found.add(handed if isinstance(handed, ir.Call) else call, request.scope, ModelCall(request)):
            pending.append(request.scope)
    for callee in pending:
        reached = found.functions[callee]
        for site in call_graph.callers_of(program, callee):
            edge = Edge(site, callee)
            if edge not in (known_edges := found.edges.get(site.call, [])):
                found.edges[site.call] = [*known_edges, edge]
            step = reached._replace(resolution=max(reached.resolution, site.resolution))
            # An option is run only by a call that asks a model anyway.
            if site.kind != "option" and found.add(site.call, site.scope, step, spreads=site.kind != "parameter"):
                pending.append(site.scope)
    return found


def _comes_first(call: ir.Call, scope: Scope) -> bool:
    if any(not isinstance(construct, ir.Try) for construct, _ in syntax.guards(call)):
        return False
    return not any(branch.order < call.order for branch in scope.index.early_exits)


def _requests(program: Program) -> Iterator[Request]:
    seen: set[ir.Call] = set()
    for words in _request_words(program):
        for scope in readable(program.modules_naming(*words), words[:1]):
            for call in (*scope.calls_by_name.get(words[0], ()), *scope.index.handed_calls):
                if call not in seen and (framework := _framework_of(program, call, scope)) is not None:
                    yield Request(call, scope, framework)
                seen.add(call)
    for scope in _protocol_scopes(program):
        yield from (Request(call, scope, HAND_WRITTEN) for call in _unseen_requests(program, scope) if call not in seen)


def _request_words(program: Program) -> list[tuple[str, ...]]:
    """Each last name of a request, followed by the words that its file must hold besides."""
    found: set[tuple[str, ...]] = set()
    for model in (model for framework in frameworks(program) for model in framework.model):
        found.update(_words_of(model))
    specs = [spec for one in frameworks(program) for spec in (*one.tool, *one.unsafe, *one.entry)]
    only_builds = {patterns.last_name(form) for spec in specs for form in forms_of(spec)}
    plain = {name for name in catalog_names(program) if program.catalog.is_run(name) or name not in only_builds}
    plain |= aliases(program, found) | {words[0] for words in found if len(words) == 1}
    return sorted({(name,) for name in plain} | {words for words in found if words[0] not in plain})


def _words_of(model: Model) -> Iterator[tuple[str, ...]]:
    for form in (form for pattern in model.calls for form in patterns.expanded(pattern)):
        *_, owner, name = ["", *form.split(".")]
        yield (name, owner) if owner in ("completions", "responses", "messages", "chat") else (name,)
    for form in (form for pattern in model.endings for form in patterns.expanded(pattern)):
        *owners, name = form.split(".")
        # The address may be another file's constant, but then the file speaks of what it sends.
        needed = [*(words_in(url) for url in model.urls), *(body.split() for body in model.body)]
        yield from ((name, *sorted(words)) for words in needed or [[owner for owner in owners if "*" not in owner]])
        yield from ((name, word) for word in ("messages", "prompt") if model.urls)


def _framework_of(program: Program, call: ir.Call, scope: Scope) -> str | None:
    """Where the receiver is handed in, each caller's is tried."""

    def ask(context: InferenceContext) -> str | None:
        frame = context.frame(scope)
        found = requests.framework_of(call, frame)
        context.await_callers(callee := expressions.evaluate(call.callee, frame))
        is_open = any(isinstance(root, values.Unknown) and root.needs for root in values.roots(callee))
        return found or (None if is_open else "")

    return next(filter(None, in_each_context(program, scope, ask, lambda answer: answer is None)), None)


def _protocol_scopes(program: Program) -> Iterator[Scope]:
    words = ("tool_calls", "toolCalls", "function_calls", "functionCalls")
    return readable(dict.fromkeys(top for word in words for top in program.modules_naming(word)), words)


def _unseen_requests(program: Program, scope: Scope) -> Iterator[ir.Call]:
    """Calls in a loop that lead out of sight, and from whose result the loop reads tool calls."""
    for loop in scope.index.loops:
        nodes = ir.walk(loop)
        read = (node for node in nodes if isinstance(node, ir.Member) and name_suggests("tool_calls", node.name or ""))
        replies = {found[0] for node in read if (found := scope.variable(node)) is not None}
        for assign in (node for node in nodes if isinstance(node, ir.Assign) and node.value is not None):
            call = syntax.without_await(assign.value or assign)
            if isinstance(call, ir.Call) and call.items and syntax.dotted(assign.target) in replies:
                targets = [target for target, _ in calls.targets(call, program.context().frame(scope))]
                is_fed = syntax.mentions(call, set(filter(None, map(syntax.grows, nodes))))
                if is_fed and not any(isinstance(target, values.Closure) for target in targets):
                    yield call
