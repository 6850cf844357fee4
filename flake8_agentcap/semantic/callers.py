"""Who calls a function or builds a class, and what an answer becomes for each of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TypeVar

from flake8_agentcap import ir
from flake8_agentcap.project.project import module_word
from flake8_agentcap.semantic.inference import calls, classes
from flake8_agentcap.semantic.inference.context import InferenceContext
from flake8_agentcap.semantic.inference.values import ClassValue, Closure, Definition, Value
from flake8_agentcap.semantic.program import Program, memoized
from flake8_agentcap.semantic.scopes import Scope

MAX_CALLER_DEPTH = 4
MAX_CONTEXTS = 40
MAX_STEPS_IN_CONTEXTS = 16_000
_MAX_DEFINITIONS = 3

T = TypeVar("T")
Caller = tuple[ir.Call, Scope]


@memoized
def callers(program: Program, definition: Definition) -> list[Caller]:
    return list(_search(program, definition)) if definition.node.name else []


def _search(program: Program, definition: Definition) -> Iterator[Caller]:
    node, home = definition
    is_local = home.outer is not None and not isinstance(node.parent and node.parent.parent, ir.Class)
    is_default = (home.module.exports or {}).get("default") == node.name
    words = [node.name, module_word(home.path)] if is_default else [node.name]
    for top in [home] if is_local else program.users(home, *words):
        names = {node.name, *top.aliases.get(node.name, ())}
        names |= _default_imports(program, top, home.path) if is_default else set()
        found = (caller for name in sorted(names) for caller in _by_target(program, top, name).get(node, ()))
        yield from ((call, scope) for call, scope in found if scope.function is not node)


@memoized
def _by_target(program: Program, top: Scope, name: str) -> dict[ir.Node, list[Caller]]:
    """The calls of that name, under each function that they may run and each class that they may build."""
    found: dict[ir.Node, list[Caller]] = {}
    for call, scope in top.calls_to(name):
        targets = calls.targets(call, program.context().frame(scope))
        for node in {node for target, _ in targets for node in _definitions(target)}:
            found.setdefault(node, []).append((call, scope))
    return found


def _default_imports(program: Program, top: Scope, path: str) -> set[str]:
    """What a module calls the default export of the file at `path`."""
    values = {variable: events[0].value for variable, events in top.index.events.items()}
    return {
        variable
        for variable, value in values.items()
        if isinstance(value, ir.Import)
        and value.name in ("default", None)
        and program.project.resolve(value.module, top.path) == path
    }


def _definitions(target: Value) -> list[ir.Node]:
    if isinstance(target, ClassValue):
        return [kind.node for kind in classes.lineage(target)[0]]
    return [target.scope.function] if isinstance(target, Closure) else []


def in_each_context(
    program: Program, scope: Scope, ask: Callable[[InferenceContext], T], is_open: Callable[[T], bool]
) -> list[T]:
    """The answer for a call in the scope; or where it is open for want of arguments, one for each chain of callers."""
    contexts = steps = 0

    def has_budget() -> bool:
        return contexts < MAX_CONTEXTS and steps <= MAX_STEPS_IN_CONTEXTS

    def explore(assumed: dict[Definition, Caller]) -> list[T]:
        nonlocal contexts, steps
        context = program.context(assumed)
        answer = ask(context)
        contexts, steps = contexts + 1, steps + context.steps
        if not is_open(answer) or context.is_exhausted or len(assumed) >= MAX_CALLER_DEPTH or not has_budget():
            return [answer]
        for definition in _deciding(context, scope)[:_MAX_DEFINITIONS]:
            answers: list[T] = []
            for caller in callers(program, definition):
                answers += explore({**assumed, definition: caller}) if has_budget() else [answer]
            if not all(map(is_open, answers)):
                return answers
        return [answer]

    return explore({})


def _deciding(context: InferenceContext, scope: Scope) -> list[Definition]:
    """Whose callers may close an answer: what its values wait for, and the functions and classes around its calls."""
    homes = (scope, *(home for _, home in context.assumed.values()))
    around = (definition for home in homes for definition in _around(home) if definition in context.consulted)
    return [
        definition for definition in dict.fromkeys([*context.awaited, *around]) if definition not in context.assumed
    ]


def _around(scope: Scope) -> Iterator[Definition]:
    while scope.outer is not None:
        yield Definition(scope.function, scope.outer)
        if scope.owner is not None:
            yield Definition(scope.owner, scope.outer)
        scope = scope.outer
