# outcome: runs-on
from agno.agent import Agent
from agno.team import Team

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


member = Agent(name="member", model=model())
team = Team(members=[member], model=model(tool="shout"), tools=[shout], tool_call_limit=3)  # expect: AGC003
team.run("Go.")
