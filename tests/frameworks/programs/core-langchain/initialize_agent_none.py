# outcome: runs-on
from langchain_classic.agents import initialize_agent
from langchain_core.tools import tool

from _fakes import acts


@tool
def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"


executor = initialize_agent([search], acts("search"), max_iterations=None)  # expect: AGC002
executor.invoke({"input": "Find it."})
