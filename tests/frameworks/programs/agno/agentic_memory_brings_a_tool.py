# outcome: runs-on
from agno.agent import Agent
from agno.db.in_memory import InMemoryDb
from agno.memory import MemoryManager
from _fakes import model

db = InMemoryDb()
memory = MemoryManager(model=model(tool="none"), db=db)
agent = Agent(model=model(), db=db, memory_manager=memory, enable_agentic_memory=True)  # expect: AGC001
agent.run("Go.")
