from deepagents import create_deep_agent

from backends import local_backend

agent = create_deep_agent("m", backend=local_backend("."), interrupt_on={"execute": True})
