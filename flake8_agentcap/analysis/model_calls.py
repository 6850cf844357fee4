"""Every call in the project that reaches a model, found once: from each request, backwards through the call graph."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from flake8_agentcap import ir
from flake8_agentcap.analysis import requests
from flake8_agentcap.analysis.candidates import aliases, catalog_names, forms_of, frameworks
from flake8_agentcap.catalog import patterns
from flake8_agentcap.catalog.catalog import name_suggests
from flake8_agentcap.catalog.model import Model
from flake8_agentcap.frontend import Usage
from flake8_agentcap.semantic import call_graph, syntax
from flake8_agentcap.semantic.call_graph import Edge
from flake8_agentcap.semantic.callers import in_each_context
from flake8_agentcap.semantic.computed_calls import computed_callers
from flake8_agentcap.semantic.dispatch import Resolution
from flake8_agentcap.semantic.inference import calls, expressions, values
from flake8_agentcap.semantic.inference.context import InferenceContext
from flake8_agentcap.semantic.program import Program, project_wide, readable, rough_project_wide
from flake8_agentcap.semantic.references import CallSite
from flake8_agentcap.semantic.scopes import Scope
from flake8_agentcap.semantic.texts import keys_in
from flake8_agentcap.words import words_in

HAND_WRITTEN = "hand-written"
_MAX_GUESSES, _NAMESAKES_PER_ASKER = 3, 2
_NEAR, _FAR, _CALLS_PER_GUESS = 10, 14, 2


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
    guesses: int = 0  # the calls on that way that are known only by their name, or that only register a listener
    depth: int = 0  # all the calls on it

    @property
    def distance(self) -> int:
        return self.depth + _CALLS_PER_GUESS * self.guesses

    @property
    def is_remote(self) -> bool:
        """In a large program nearly everything leads to a model somehow, by listeners and by shared helpers."""
        return self.distance > _NEAR and (self.guesses > 0 or not self.is_unconditional)

    @property
    def rank(self) -> tuple[bool, Resolution, int]:
        return self.is_remote, self.resolution, self.distance


@dataclass
class ModelCalls:
    calls: dict[ir.Call, ModelCall] = field(default_factory=dict)
    functions: dict[Scope, ModelCall] = field(default_factory=dict)  # those that make such a call
    edges: dict[ir.Call, list[Edge]] = field(default_factory=dict)  # to those functions
    scopes: dict[str, dict[Scope, None]] = field(default_factory=dict)  # where the calls stand, by file

    def add(self, call: ir.Call, scope: Scope, found: ModelCall, *, spreads: bool = True) -> bool:
        """Whether that shows a new or a surer way from the scope to a model."""
        if call not in self.calls or found.rank < self.calls[call].rank:
            self.calls[call] = found
        self.scopes.setdefault(scope.path, {})[scope] = None
        if not spreads or (scope in self.functions and self.functions[scope].rank <= found.rank):
            return False
        self.functions[scope] = found._replace(is_unconditional=found.is_unconditional and _comes_first(call, scope))
        return True

    def link(self, site: CallSite, callee: Scope) -> bool:
        """Likewise, for a call of a function that is known to reach a model."""
        edge, reached = Edge(site, callee), self.functions[callee]
        if edge not in (known := self.edges.get(site.call, [])):
            self.edges[site.call] = [*known, edge]
        guesses = reached.guesses + (site.resolution is Resolution.NAME or call_graph.only_listens(site))
        step = reached._replace(
            resolution=max(reached.resolution, site.resolution), guesses=guesses, depth=reached.depth + 1
        )
        if guesses and step.distance > _FAR:
            return False
        # An option is run only by a call that asks a model anyway.
        return site.kind != "option" and self.add(site.call, site.scope, step, spreads=site.kind != "parameter")


@rough_project_wide
def model_calls(program: Program) -> ModelCalls:
    found = ModelCalls()
    pending: list[Scope] = []
    if program.outside:
        known = model_calls(program.shared)
        found = ModelCalls(dict(known.calls), dict(known.functions), dict(known.edges))
        for site, callee in _calls_from_outside(program, known):
            pending += [site.scope] if found.link(site, callee) else ()
    for request in _requests(program):
        call = request.call
        handed = call.parent.parent if call in request.scope.index.handed_calls and call.parent else None
        if found.add(handed if isinstance(handed, ir.Call) else call, request.scope, ModelCall(request)):
            pending.append(request.scope)
    guessed: list[Edge] = []
    while pending:
        for callee in pending:
            edges = [Edge(site, callee) for site in _callers_of(program, callee)]
            if all(edge.site.resolution is Resolution.NAME for edge in edges) and (task := _task_of_a_lap(callee)):
                found.link(task, callee)
            guessed += [edge for edge in edges if edge.site.resolution is Resolution.NAME]
            pending += [
                site.scope for site, _ in edges if site.resolution < Resolution.NAME and found.link(site, callee)
            ]
        likely = {edge: None for edge in guessed if _is_likely(program, edge, found)}
        guessed = [edge for edge in guessed if edge not in likely]
        pending = [edge.site.scope for edge in likely if found.link(*edge)]
    return found


def _callers_of(program: Program, function: Scope) -> list[CallSite]:
    """A method that nothing names may be one of several providers, as in `getattr(self, f"ask_{provider}")`."""
    named = call_graph.callers_of(program, function)
    return named if named or function.owner is None else list(computed_callers(program, function, by_prefix=True))


def _task_of_a_lap(function: Scope) -> CallSite | None:
    """For `await runner.run({ execute: () => … })` in a loop: the call is taken to run what it is handed."""
    holders = takewhile(lambda node: not isinstance(node, ir.Call), syntax.ancestors(function.function))
    call = next((node.parent for node in holders if isinstance(node.parent, ir.Call)), None)
    is_awaited = call is not None and syntax.consumer(call) is not call.parent
    if call is None or function.outer is None or not is_awaited or not isinstance(function.function.parent, ir.Item):
        return None
    is_in_a_loop = any(isinstance(around, ir.Loop) for around, _ in syntax.guards(call))
    return CallSite(call, function.outer, Resolution.NAME, "parameter") if is_in_a_loop else None


def _is_likely(program: Program, edge: Edge, found: ModelCalls) -> bool:
    """For a call that is known only by its name. Were each `run` taken for an agent's, all code would ask a model."""
    site, callee = edge
    if found.functions[callee].guesses >= _MAX_GUESSES:
        return False
    receiver = syntax.spelled(site.call).rpartition(".")[0]
    if call_graph.is_named_after(site, callee) or name_suggests("model", receiver):
        return True
    if name_suggests("database", receiver.rpartition(".")[2]):
        return False
    others = call_graph.namesakes(program, syntax.last_name(site.call.callee))
    return _NAMESAKES_PER_ASKER * sum(one in found.functions for one in others) >= len(others)


def _calls_from_outside(program: Program, known: ModelCalls) -> Iterator[Edge]:
    """Those that a test makes of the project's functions. From their end, each test would search the project again."""
    by_name = {scope.function.name: scope for scope in known.functions if scope.function.name}
    for scope in readable(filter(None, map(program.scope, program.outside)), by_name):
        frame = program.context().frame(scope)
        for name in filter(by_name.__contains__, scope.calls_by_name):
            for call in scope.calls_by_name[name]:
                callees = [one.scope for one in call_graph.callees(call, frame)]
                site = CallSite(call, scope, Resolution.VALUE)
                yield from (Edge(site, callee) for callee in callees if callee in known.functions)
                is_unknown = all(isinstance(target, values.Unknown) for target, _ in calls.targets(call, frame))
                if is_unknown and by_name[name].owner and not name_suggests("built_in_method", name):
                    yield Edge(site._replace(resolution=Resolution.NAME), by_name[name])


def _comes_first(call: ir.Call, scope: Scope) -> bool:
    """Whether no test before it looks for work. One of a count, or of what the function is given, does not."""
    around = [construct for construct, _ in syntax.guards(call) if not isinstance(construct, ir.Try)]
    earlier = (branch for branch in scope.index.early_exits if branch.order < call.order)
    exits = [branch for branch in earlier if not syntax.ends_by_raising(branch.body)]
    return not any(_looks_for_work(construct, scope) for construct in (*around, *exits))


def _looks_for_work(construct: ir.Node, scope: Scope) -> bool:
    test = construct.test or construct.iterable if isinstance(construct, ir.Loop) else syntax.condition_of(construct)
    if test is None:
        return True
    is_counted = getattr(test, "operator", "") in syntax.ORDERINGS or syntax.dotted(syntax.callee_of(test)) == "range"
    if is_counted and isinstance(construct, ir.Loop):
        return any(map(syntax.measured, ir.walk(test)))
    given = (event.value for part in ir.walk(test) for event in scope.index.events.get(syntax.dotted(part), ()))
    return any(isinstance(part, ir.Call | ir.Member) for part in ir.walk(test, *filter(None, given)))


def _requests(program: Program) -> Iterator[Request]:
    seen: set[ir.Call] = set()
    for words in _request_words(program):
        for scope in readable(program.modules_naming(*words, usage=Usage.CALLS), words[:1]):
            for call in (*scope.calls_by_name.get(words[0], ()), *scope.index.handed_calls):
                if call not in seen and (framework := _framework_of(program, call, scope)) is not None:
                    yield Request(call, scope, framework)
                seen.add(call)
    yield from _through_own_clients(program)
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
        plain = [owner for owner in owners if "*" not in owner]
        needed = needed or [plain or list(model.keywords if len(model.keywords) == 1 else ())]
        yield from ((name, *sorted(words)) for words in needed)
        yield from ((name, word) for word in ("messages", "prompt") if model.urls)


def _framework_of(program: Program, call: ir.Call, scope: Scope) -> str | None:
    """Where the receiver is handed in, each caller's is tried."""

    def ask(context: InferenceContext) -> str | None:
        frame = context.frame(scope)
        found = requests.framework_of(call, frame)
        context.await_callers(callee := expressions.evaluate(call.callee, frame))
        is_open = any(isinstance(root, values.Unknown) and root.needs for root in values.roots(callee))
        return found or (None if is_open and syntax.last_name(call.callee) not in _known_by_shape(program) else "")

    return next(filter(None, in_each_context(program, scope, ask, lambda answer: answer is None)), None)


@project_wide
def _known_by_shape(program: Program) -> frozenset[str]:
    """The last names of requests that are known by their arguments alone, so that the receiver tells nothing."""
    models = [model for framework in frameworks(program) for model in framework.model]
    names = {patterns.last_name(form) for model in models for form in forms_of(model)}
    called = {patterns.last_name(form) for model in models for one in model.calls for form in patterns.expanded(one)}
    return frozenset(names - called - catalog_names(program))


def _through_own_clients(program: Program) -> Iterator[Request]:
    """Calls that give a model's address to the project's own wrapper of `fetch`, which serves other hosts too."""
    for model in (model for framework in frameworks(program) for model in framework.model):
        senders = {patterns.last_name(form) for form in forms_of(model)}
        for url in model.urls:
            words = sorted(words_in(url), key=lambda word: (-len(word), word))
            tops = map(program.scope, program.outside or program.index.holders(*words))
            holders = [scope for scope in readable(filter(None, tops), words[:1]) if _spells(scope, url)]
            # The address may be handed to another function of the file, which sends the request.
            others = readable(dict.fromkeys(scope.top for scope in holders), senders)
            for scope in dict.fromkeys((*holders, *others)):
                for call in scope.index.calls:
                    is_a_sender = syntax.last_name(call.callee) in senders
                    if (scope in holders or is_a_sender) and _sends_to(program, model, call, scope, senders):
                        yield Request(call, scope, model.framework.name)


def _spells(scope: Scope, text: str) -> bool:
    return any(isinstance(node, ir.Literal) and text in str(node.value) for node in scope.nodes)


def _sends_to(program: Program, model: Model, call: ir.Call, scope: Scope, senders: set[str]) -> bool:
    def is_addressed(context: InferenceContext) -> bool:
        return requests.is_addressed(model, call, context.frame(scope))

    frame = program.context().frame(scope)
    if syntax.last_name(call.callee) in senders and call.items:
        address = values.roots(expressions.evaluate(call.items[0].value, frame))
        if any(isinstance(root, values.Unknown) and root.needs for root in address):
            return any(in_each_context(program, scope, is_addressed, lambda found: not found))
    if not is_addressed(frame.context):
        return False
    if not (callees := call_graph.callees(call, frame)):  # a `fetch` that is handed in, or kept under another name
        return not {"body", "json"}.isdisjoint(
            key for item in call.items[1:] for key in (item.name, *keys_in(item.value, frame))
        )
    below = (one.scope for callee in callees for one in call_graph.below(callee))
    return any(not senders.isdisjoint(one.calls_by_name) for one in below)


def _protocol_scopes(program: Program) -> Iterator[Scope]:
    words = ("tool_calls", "toolCalls", "function_calls", "functionCalls")
    return readable(
        dict.fromkeys(top for word in words for top in program.modules_naming(word, usage=Usage.HOLDS)), words
    )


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
