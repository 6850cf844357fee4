"""The byte filter: what in a file can hold a finding at all, decided from text without parsing anything."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from flake8_agentcap.project.aliases import CALL, is_of_the_library
from flake8_agentcap.project.askers import Askers
from flake8_agentcap.project.carriers import UNTRACED, Carried, Carriers
from flake8_agentcap.project.leads import EVERYTHING, Leads, declares_state
from flake8_agentcap.project.outline import Outline
from flake8_agentcap.project.project import Project, module_word
from flake8_agentcap.project.signs import (
    REST_OF_BRACKETED_CALLEE,
    RETRY,
    chooses_by_name,
    hands_over,
    has_open_loop,
    names_tool_calls,
)

if TYPE_CHECKING:
    from flake8_agentcap.catalog.catalog import Catalog

# After a callee's name: type arguments, a comment, or the rest of a callee in brackets.
_LATE_CALL = re.compile(rf"""<|\s*+/\*|["']\]\(|{REST_OF_BRACKETED_CALLEE}""")
_RECEIVER = re.compile(r"(?<![\w$])([\w$]++)\??\.$")
_BEFORE_PARAMETER = re.compile(r"^\s*+$|(?:[(,{]|private|public|readonly)\s*+$")
_PARAMETER_END = re.compile(r"\s*+(?:[,):}]|=(?!=))")
_ARGUMENT_END = re.compile(r"\s*+[,)]")


class Filter:
    """Its answers depend on a file and on what that imports, so it serves only until one of them changes."""

    def __init__(self, project: Project, catalog: Callable[[], Catalog]) -> None:
        self._project = project
        self._carriers = Carriers(project, catalog)
        self.askers = Askers(project, self._carriers, catalog)
        self._leads: dict[tuple[str, bool], Leads] = {}

    def leads(self, path: str, *, any_loop: bool) -> Leads:
        """With `any_loop`, also a loop over a range counts."""
        if (path, any_loop) not in self._leads:
            self._leads[path, any_loop] = self._find(path, any_loop)
        return self._leads[path, any_loop]

    def _find(self, path: str, any_loop: bool) -> Leads:
        project, carried = self._project, self._carriers.of(path)
        if carried is UNTRACED:
            return EVERYTHING
        text = project.text(path)
        state = declares_state(text) and bool(project.importers_for_the_filter(path, project.triggers.builders))
        if self._may_be_handed_an_agent(path, carried):
            return EVERYTHING
        if not carried.calls and not carried.model_statements:
            return Leads(state=state)
        outline = self._carriers.outline(path)
        calls = frozenset(name for name in carried.calls if _is_used(name, outline))
        found = Leads(None if "__call__" in carried.calls else calls, state=state)
        if not carried.model_statements:
            return found
        asking = self.askers.of(path)
        around = [text] if outline.is_shapeless else [outline.text[start:end] for start, end in asking.spans]
        is_in_loop = any(has_open_loop(part) or (any_loop and "range(" in part) for part in around)
        return found._replace(
            loops=is_in_loop or bool(around and RETRY.search(text)),
            recursion=asking.recurses,
            dispatch=names_tool_calls(text) and chooses_by_name(text),
        )

    def _may_be_handed_an_agent(self, path: str, carried: Carried) -> bool:
        """Whether it runs a parameter like an agent, and an importer has such an agent, or a model that it lacks."""
        project, text = self._project, self._project.text(path)
        methods = project.triggers.runs_in(text) - carried.calls
        if not methods or project.is_test(path) or not _runs_a_parameter(self._carriers.outline(path), methods):
            return False
        givers = map(self._carriers.of, project.importers_for_the_filter(path, [module_word(path)]))
        return any(
            methods & giver.calls or (giver.model_statements and not carried.model_statements) for giver in givers
        )


def _runs_a_parameter(outline: Outline, methods: set[str]) -> bool:
    """Or a field of the same name."""
    called = (_RECEIVER.search(outline.before(at)) for method in methods for at in outline.places(method))
    names = {name for found in called if found for name in (found[1], found[1].lstrip("_"))}
    return any(
        _PARAMETER_END.match(outline.text, at + len(name)) and _BEFORE_PARAMETER.search(outline.before(at))
        for name in names
        for at in outline.places(name)
    )


def _is_used(name: str, outline: Outline) -> bool:
    return any(_is_use(outline, at, at + len(name)) for at in outline.places(name))


def _is_use(outline: Outline, start: int, end: int) -> bool:
    """A call, an argument for a thread, a decorator or a base class."""
    text, before = outline.text, outline.before(start)
    if CALL.match(text, end) or _LATE_CALL.match(text, end):
        return not before.endswith(("def ", "function ")) and not is_of_the_library(before)
    if _ARGUMENT_END.match(text, end) and hands_over(text[max(start - 200, 0) : start]):
        return True
    return before.lstrip().startswith(("@", "class ", "export class ", "export default class "))
