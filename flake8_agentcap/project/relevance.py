"""The byte filter: whether a file can hold a finding at all, decided from text without parsing anything."""

from __future__ import annotations

from flake8_agentcap.project.project import Project


def is_relevant(project: Project, path: str) -> bool:
    return any(project.imports(other).frameworks for other in project.reached(path))
