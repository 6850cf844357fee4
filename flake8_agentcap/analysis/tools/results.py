"""Whether the result of one of the project's functions is made of its arguments."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_agentcap import ir
from flake8_agentcap.analysis.tools.taint import Taint
from flake8_agentcap.semantic import roles, syntax
from flake8_agentcap.semantic.program import Program, project_wide
from flake8_agentcap.semantic.scopes import Scope

_GIVE_BY_CALLBACK = frozenset({"Promise", "map", "reduce"})
_ESCAPED_QUOTES = frozenset({"'\\''", "'\"'\"'"})  # how a function that quotes for a shell writes one


def drops_its_input(program: Program, scopes: Sequence[Scope], call: ir.Call) -> bool:
    """Whether the call, in one of the scopes, only looks something up by its arguments, or quotes them."""
    name = syntax.last_name(call.callee)
    home = next((scope for scope in scopes if call in scope.calls_by_name.get(name, ())), None)
    role, functions, *_ = roles.calls_in(program.view_of(home), home)[call] if home else (None, ())
    if role == "asks":
        return True  # what a person has typed or let stand is theirs
    return bool(functions) and all(_has_clean_results(program.view_of(one), one) for one in functions)


@project_wide
def _has_clean_results(program: Program, function: Scope) -> bool:
    results = [found.value for found in function.index.returns if found.value is not None]
    is_plain = not function.index.yields and not any(isinstance(part, ir.Function) for part in results)
    if not results or not is_plain or not _GIVE_BY_CALLBACK.isdisjoint(function.calls_by_name):
        return False
    if len(results) == 1 and not _ESCAPED_QUOTES.isdisjoint(map(syntax.word, ir.walk(*results))):
        return True
    taint = Taint(function, {one.name: frozenset({one.name}) for one in function.function.parameters})
    return not any(map(taint.of, results))
