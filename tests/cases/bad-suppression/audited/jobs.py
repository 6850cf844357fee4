from agents import Runner

# agentcap: ignore[AGC002] the scheduler ends it
Runner.run_sync(agent, task, max_turns=None)
Runner.run_sync(agent, task, max_turns=None)  # noqa: AGC002 the scheduler ends it
Runner.run_sync(agent, task, max_turns=None)  # noqa: E501, AGC0 - the scheduler ends it
Runner.run_sync(agent, task, max_turns=None)  # noqa
Runner.run_sync(agent, task, max_turns=5)  # noqa: E501
Runner.run_sync(agent, task, max_turns=5)  # noqa: AGC002 expect: AGC902
Runner.run_sync(agent, task, max_turns=5)  # noqa: AGC555 expect: AGC902
# agentcap: ignore[AGC002, AGC001] expect: AGC902
Runner.run_sync(agent, task, max_turns=None)
# agentcap: ignore[AGC007] needed only in strict scans
Runner.run_sync(agent, task, max_turns=turns)
HELP = """
# agentcap: ignore[AGC001]
query()  # noqa: AGC001
"""
