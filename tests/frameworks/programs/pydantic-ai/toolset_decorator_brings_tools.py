# outcome: runs-on
from pydantic_ai import Agent, FunctionToolset, UsageLimits
from _fakes import model


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"



agent = Agent(model())


@agent.toolset
def handbook(context):
    return FunctionToolset([search])


agent.run_sync("Go.", usage_limits=UsageLimits(request_limit=None))  # expect: AGC002
