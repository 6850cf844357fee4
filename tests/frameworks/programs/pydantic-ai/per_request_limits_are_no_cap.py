# outcome: runs-on
from pydantic_ai import Agent, UsageLimits

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


agent = Agent(model(), tools=[shout], retries=1, tool_timeout=5, model_settings={"max_tokens": 50, "timeout": 5})
limits = UsageLimits(request_limit=None, per_request_input_tokens_limit=2000)
agent.run_sync("Go.", usage_limits=limits)  # expect: AGC002
