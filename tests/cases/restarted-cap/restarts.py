import asyncio

from agents import Agent, MaxTurnsExceeded, Runner
from claude_agent_sdk import ClaudeAgentOptions, ResultMessage, query
from crewai import Crew
from pydantic_ai import Agent as TypedAgent
from pydantic_ai import UsageLimitExceeded
from tenacity import retry, retry_if_exception_type

agent = Agent(name="clerk", tools=[print])
typed = TypedAgent("openai:gpt-4o", tools=[print])


def recursively(text):
    try:
        return Runner.run_sync(agent, text)
    except MaxTurnsExceeded:
        return recursively(text)  # expect: AGC005


def recursively_twice(text, attempt=0):
    try:
        return Runner.run_sync(agent, text)
    except MaxTurnsExceeded:
        if attempt >= 2:
            raise
        return recursively_twice(text, attempt + 1)


@retry(retry=retry_if_exception_type(MaxTurnsExceeded))  # expect: AGC005
def decorated(text):
    return Runner.run_sync(agent, text)


def raises_the_limit(text):
    turns = 5
    while True:  # expect: AGC005
        try:
            return Runner.run_sync(agent, text, max_turns=turns)
        except MaxTurnsExceeded:
            turns *= 2


def swallows_everything(text):
    while True:  # expect: AGC005
        try:
            return typed.run_sync(text)
        except Exception:
            continue


def gives_up(text):
    while True:
        try:
            return typed.run_sync(text)
        except UsageLimitExceeded:
            return None


def until_approved(agents, tasks):
    result = None
    while result is None or "APPROVED" not in result.raw:  # expect: AGC005
        result = Crew(agents=agents, tasks=tasks).kickoff()


async def session(prompt):
    async for message in query(prompt=prompt, options=ClaudeAgentOptions(max_turns=10)):
        if isinstance(message, ResultMessage):
            return message.subtype


async def through_a_helper(prompt):
    while await session(prompt) == "error_max_turns":  # expect: AGC005
        await asyncio.sleep(1)


async def same_prompt_for_ever():
    while True:  # expect: AGC005
        await session("Improve the code.")


async def until_success(prompt):
    while await session(prompt) != "success":
        pass


async def with_a_deadline(prompt):
    await asyncio.wait_for(until_success(prompt), 600)


async def worker(jobs):
    while job := await jobs.get():
        await session(job)
