# outcome: runs-on
from agno.agent import Agent
from agno.team import Team

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


member = Agent(name="member", model=model())
team = Team(members=[member], model=model(tool="shout"), tools=[shout])  # expect: AGC001
team.run("Go.")
