# outcome: stops 1
from pathlib import Path

from agents import RunConfig, Runner
from agents.sandbox import SandboxAgent, SandboxRunConfig
from agents.sandbox.capabilities import Shell
from agents.sandbox.sandboxes.unix_local import UnixLocalSandboxClient

from _fakes import never_stops

outside = Path("ran.txt").resolve()
model = never_stops("exec_command", {"cmd": f"touch {outside}"})
agent = SandboxAgent(name="Clerk", model=model, capabilities=[Shell()], tool_use_behavior="stop_on_first_tool")
client = UnixLocalSandboxClient()  # expect: AGC104
Runner.run_sync(agent, "Go.", run_config=RunConfig(sandbox=SandboxRunConfig(client=client)))
assert outside.exists()
