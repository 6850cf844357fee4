"""The byte filter: what in a file can hold a finding at all, decided from text without parsing anything."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from flake8_agentcap.project.aliases import CALL, is_of_the_library
from flake8_agentcap.project.askers import Askers
from flake8_agentcap.project.carriers import UNTRACED, Carriers
from flake8_agentcap.project.outline import Outline
from flake8_agentcap.project.project import Project
from flake8_agentcap.project.relevance import (
    EVERYTHING,
    OPEN_LOOP,
    RETRY,
    Leads,
    chooses_by_name,
    declares_state,
    names_tool_calls,
)

if TYPE_CHECKING:
    from flake8_agentcap.catalog.catalog import Catalog

_DO = re.compile(r"(?:[\w$]+:\s*)?do\b")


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
        state = declares_state(text) and bool(project.importers(path, project.marks.builders))
        if not carried.calls and not carried.model_statements:
            return Leads(state=state)
        outline = self._carriers.outline(path)
        calls = frozenset(name for name in carried.calls if _is_used(name, outline))
        found = Leads(None if "__call__" in carried.calls else calls, state=state)
        if not carried.model_statements:
            return found
        asking = self.askers.of(path)
        lines = [text] if outline.is_shapeless else [outline.line(start) for start in asking.lines]
        is_in_loop = any(OPEN_LOOP.search(line) or _DO.match(line) or (any_loop and "range(" in line) for line in lines)
        return found._replace(
            loops=is_in_loop or bool(lines and RETRY.search(text)),
            recursion=asking.recurses,
            dispatch=names_tool_calls(text) and chooses_by_name(text),
        )


def _is_used(name: str, outline: Outline) -> bool:
    """Called, or standing as a decorator or a base class."""
    for at in outline.places(name):
        before = outline.before(at)
        if CALL.match(outline.text, at + len(name)) or outline.text.startswith(('"](', "']("), at + len(name)):
            if not before.endswith(("def ", "function ")) and not is_of_the_library(before):
                return True
        elif before.lstrip().startswith(("@", "class ", "export class ", "export default class ")):
            return True
    return False
