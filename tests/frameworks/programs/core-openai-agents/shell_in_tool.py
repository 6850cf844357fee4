# outcome: stops 1
import subprocess

from agents import Agent, Runner, function_tool

from _fakes import never_stops


@function_tool
def shell(command: str) -> str:  # expect: AGC104
    """Run a command."""
    return subprocess.check_output(command, shell=True, text=True)


model = never_stops(arguments={"command": "echo hello"})
agent = Agent(name="Clerk", model=model, tools=[shell], tool_use_behavior="stop_on_first_tool")
assert Runner.run_sync(agent, "Say hello.").final_output == "hello\n"
