"""Which files of a project need analysing. It may say too many, never too few."""

from flake8_agentcap.analysis.candidates import catalog_names
from flake8_agentcap.analysis.langgraph.graphs import builders_by_file
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.analysis.tools.hand_written import own_tools
from flake8_agentcap.frontend import Usage
from flake8_agentcap.semantic.program import Program, project_wide


def may_matter(project: Program, path: str) -> bool:
    index = project.index
    if index.may_name(path, catalog_names(project), Usage.CALLS, Usage.HOLDS) or path in declaring_state(project):
        return True
    if project.is_indexed(path):
        return path in _near_a_model(project)
    words = index.words(path)
    return bool(index.frameworks(path)) or ("while" in words and not words.isdisjoint(_asking_names(project)))


def declaring_state(project: Program) -> frozenset[str]:
    return project.index.fact("states", lambda: frozenset(builders_by_file(project)))


def _near_a_model(project: Program) -> frozenset[str]:
    """The files with a call that reaches a model, or with a tool that one may choose."""
    name = f"near-{project.settings.approval_threshold}"
    return project.index.fact(name, lambda: frozenset((*model_calls(project).scopes, *own_tools(project))))


def prepare(project: Program) -> None:
    builders_by_file(project)
    model_calls(project)
    own_tools(project)


@project_wide
def _asking_names(project: Program) -> frozenset[str]:
    return frozenset(scope.function.name for scope in model_calls(project).functions)
