# outcome: runs-on
from pydantic_ai import Agent, UsageLimits
from pydantic_ai.capabilities import Capability
from _fakes import model


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"



agent = Agent(model())
agent.run_sync("Go.", capabilities=[Capability(tools=[search])], usage_limits=UsageLimits(request_limit=None))  # expect: AGC002
