"""The modules that a test replaces with stand-ins."""

from collections.abc import Iterator

from flake8_agentcap import ir
from flake8_agentcap.semantic import syntax
from flake8_agentcap.semantic.scopes import Scope

_REPLACERS = ("patch", "mock", "doMock", "unstable_mockModule")


def replaced_in(top: Scope) -> Iterator[str]:
    """Dotted names: a module, or something in one."""
    words = top.words.intersection((*_REPLACERS, "modules"))
    for scope in top.within(words) if words else ():
        for call in scope.index.calls:
            given = call.items[0].value if call.items else None
            is_replacer = syntax.last_name(call.callee) in _REPLACERS or syntax.spelled(call.callee) == "mock.module"
            if is_replacer and isinstance(given, ir.Literal) and isinstance(given.value, str):
                yield given.value
        for table in scope.places.get("sys.modules", ()):
            if isinstance(table.parent, ir.Member) and table.parent.name:
                yield table.parent.name
