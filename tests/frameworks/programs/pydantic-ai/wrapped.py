# outcome: runs-on
from pydantic_ai import Agent, UsageLimits
from pydantic_ai.agent import WrapperAgent
from _fakes import model


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"



WrapperAgent(Agent(model(), tools=[search])).run_sync("Go.", usage_limits=UsageLimits(request_limit=None))  # expect: AGC002
