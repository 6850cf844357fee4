# outcome: runs-on
# The leader always has a tool: it delegates.
from agno.agent import Agent
from agno.team import Team

from _fakes import model

member = Agent(name="member", model=model())
leader = model(arguments={"member_id": "member", "task": "Go on."})
team = Team(members=[member], model=leader)  # expect: AGC001
team.run("Go.")
