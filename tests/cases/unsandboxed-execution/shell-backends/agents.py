from deepagents import create_deep_agent
from deepagents.backends import LocalShellBackend

from backends import Contained, Logged, local_backend

logged = create_deep_agent("m", backend=Logged())  # expect: AGC104
contained = create_deep_agent("m", backend=Contained())
made = create_deep_agent("m", backend=local_backend("."))
late = create_deep_agent("m", backend=lambda runtime: LocalShellBackend())  # expect: AGC104
