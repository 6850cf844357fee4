# outcome: runs-on
from agno.agent import Agent
from agno.team import Team

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


member = Agent(name="member", model=model())
leader = model(tool="shout")
team = Team(members=[member], model=leader, tools=[shout], mode="tasks", max_iterations=3)  # expect: AGC003
team.run("Go.")
