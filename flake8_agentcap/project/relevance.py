"""The byte filter: whether a file can hold a finding at all, decided from text without parsing anything."""

from __future__ import annotations

import re

from flake8_agentcap.project.project import Project

_STATE = re.compile(r"class \w*State\w*\b[^\0]{0,3000}?\b(?:[lL]ist|Sequence)\b|Annotation\.Root|new StateSchema")


def is_relevant(project: Project, path: str) -> bool:
    if any(project.imports(other).frameworks for other in project.reached(path)):
        return True
    return declares_state(project.text(path)) and bool(project.importers(path, project.marks.builders))


def declares_state(text: str) -> bool:
    return ("State" in text or "Annotation.Root" in text) and _STATE.search(text) is not None
