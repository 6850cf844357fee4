# outcome: pauses 1
import subprocess

from agents import Agent, Runner, ShellTool

from _fakes import AsksForShell

ran = []


def execute(request):
    ran.append(request)
    return subprocess.check_output(request.data.action.commands[0], shell=True, text=True)


agent = Agent(name="Clerk", model=AsksForShell(), tools=[ShellTool(executor=execute, needs_approval=True)])
assert Runner.run_sync(agent, "Say hello.").interruptions
assert not ran
