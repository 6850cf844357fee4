"""Which files of a project need analysing. It may say too many, never too few."""

from flake8_agentcap.analysis.candidates import catalog_names
from flake8_agentcap.analysis.langgraph.graphs import builders_by_state
from flake8_agentcap.analysis.model_calls import model_calls
from flake8_agentcap.analysis.tools.hand_written import own_tools
from flake8_agentcap.semantic.program import Program, memoized


def may_matter(project: Program, path: str) -> bool:
    index = project.index
    if index.may_name(path, catalog_names(project)) or path in builders_by_state(project):
        return True
    if project.is_indexed(path):
        return path in model_calls(project).scopes or path in own_tools(project)
    words = index.words(path)
    return bool(index.frameworks(path)) or ("while" in words and not words.isdisjoint(_asking_names(project)))


@memoized
def _asking_names(project: Program) -> frozenset[str]:
    return frozenset(scope.function.name for scope in model_calls(project).functions)
