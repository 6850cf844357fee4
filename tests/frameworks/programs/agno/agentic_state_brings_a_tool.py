# outcome: runs-on
from agno.agent import Agent
from agno.db.in_memory import InMemoryDb
from _fakes import model

agent = Agent(model=model(), db=InMemoryDb(), session_state={}, enable_agentic_state=True)  # expect: AGC001
agent.run("Go.")
