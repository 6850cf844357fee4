import asyncio

from agents import Runner
from anthropic import Anthropic
from claude_agent_sdk import query


async def blocking_call_in_a_timeout(agent):
    async with asyncio.timeout(5):
        Runner.run_sync(agent, "Go.", max_turns=None)  # expect: AGC002


async def awaited_in_a_timeout(agent):
    async with asyncio.timeout(5):
        await Runner.run(agent, "Go.", max_turns=None)


async def shielded(agent):
    task = asyncio.create_task(Runner.run(agent, "Go.", max_turns=None))  # expect: AGC002
    await asyncio.wait_for(asyncio.shield(task), 5)


async def counts_messages(prompt):
    seen = 0
    async for _ in query(prompt=prompt):
        seen += 1
        if seen > 5000:
            break


async def counts_too_far(prompt):
    count = 0
    async for _ in query(prompt=prompt):  # expect: AGC001
        count += 1
        if count > 10**9:
            break


async def resets_its_count(prompt):
    async for _ in query(prompt=prompt):  # expect: AGC001
        count = 0
        count += 1
        if count > 10:
            break


def asks_on_every_lap(tools):
    for reply in Anthropic().beta.messages.tool_runner(tools=tools):
        if input(f"Run {reply.content}?") != "y":
            break


def asks_now_and_then(tools):
    for reply in Anthropic().beta.messages.tool_runner(tools=tools):  # expect: AGC001
        if "delete" in str(reply) and input("Really?") != "y":
            break


async def the_timeout_is_for_a_later_run(agent, again):
    run = Runner.run(agent, "Go.", max_turns=None)  # expect: AGC002
    await run
    if again:
        run = Runner.run(agent, "Go on.", max_turns=None)
        await asyncio.wait_for(run, 5)
    run = Runner.run(agent, "Finish.", max_turns=None)
    await asyncio.wait_for(run, 5)


async def wrapped_before_its_timeout(agent):
    run = Runner.run(agent, "Go.", max_turns=None)
    run = asyncio.ensure_future(run)
    await asyncio.wait_for(run, 5)
