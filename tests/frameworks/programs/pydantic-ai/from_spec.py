# outcome: runs-on
from pydantic_ai import Agent, UsageLimits
from _fakes import model


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"



agent = Agent.from_spec({"name": "clerk"}, model=model(), tools=[search])
agent.run_sync("Go.", usage_limits=UsageLimits(request_limit=None))  # expect: AGC002
