# outcome: stops Cancel
# hard-stop: 3000
import threading
from pydantic_ai import Agent, CancellationToken, UsageLimits
from _fakes import model


def search(term: str) -> str:
    """Search the handbook."""
    return f"nothing on {term}"



token = CancellationToken()
agent = Agent(model(), tools=[search])
threading.Timer(1, token.cancel).start()
agent.run_sync("Go.", usage_limits=UsageLimits(request_limit=None), cancellation_token=token)
