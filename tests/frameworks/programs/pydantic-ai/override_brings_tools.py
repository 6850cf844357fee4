# outcome: runs-on
from pydantic_ai import Agent, UsageLimits
from _fakes import model


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"



agent = Agent(model())
with agent.override(tools=[search]):
    agent.run_sync("Go.", usage_limits=UsageLimits(request_limit=None))  # expect: AGC002
