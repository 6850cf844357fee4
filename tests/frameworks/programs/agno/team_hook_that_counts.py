# outcome: stops 4
from agno.agent import Agent
from agno.exceptions import StopAgentRun
from agno.team import Team

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


calls = 0


def at_most_three(function_name, function_call, arguments):
    global calls
    calls += 1
    if calls > 3:
        raise StopAgentRun("Too many tool calls.")
    return function_call(**arguments)


member = Agent(name="member", model=model())
team = Team(members=[member], model=model(tool="shout"), tools=[shout], tool_hooks=[at_most_three])
team.run("Go.")
