from agents import Runner
from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient
from crewai import Agent
from pydantic_ai import Agent as PydanticAgent, UsageLimits

Runner.run_sync(agent, task)  # expect: AGC008
Runner.run_sync(agent, task, max_turns=50)
Runner.run_sync(agent, task, max_turns=None)  # expect: AGC002

ClaudeSDKClient(ClaudeAgentOptions(max_turns=5))  # expect: AGC008
ClaudeSDKClient(ClaudeAgentOptions(max_turns=5, max_budget_usd=1))

Agent(role="analyst")  # expect: AGC008
Agent(role="analyst", max_iter=5)

typed = PydanticAgent("openai:gpt-5", tools=tools)
typed.run_sync(task, usage_limits=UsageLimits(cost_limit=1))  # expect: AGC008
typed.run_sync(task, usage_limits=UsageLimits(request_limit=20, cost_limit=1))
