import asyncio
from concurrent.futures import ThreadPoolExecutor

from agents import Runner
from langchain.agents import create_agent
from starlette.concurrency import run_in_threadpool

bot = create_agent("openai:gpt-5", [print])


async def in_a_thread(agent, state):
    await asyncio.to_thread(Runner.run_sync, agent, "Go.", max_turns=None)  # expect: AGC002
    await asyncio.to_thread(Runner.run_sync, agent, "Go.", max_turns=8)
    await run_in_threadpool(bot.invoke, state)  # expect: AGC001
    await run_in_threadpool(bot.invoke, state, {"recursion_limit": 20})


async def in_an_executor(state):
    await asyncio.get_running_loop().run_in_executor(None, bot.invoke, state)  # expect: AGC001
    await asyncio.get_running_loop().run_in_executor(None, bot.invoke, state, {"recursion_limit": 20})
    with ThreadPoolExecutor() as pool:
        pool.submit(bot.invoke, state)  # expect: AGC001
        pool.submit(bot.invoke, state, config={"recursion_limit": 20})


async def a_timeout_cannot_stop_a_thread(agent):
    await asyncio.wait_for(asyncio.to_thread(Runner.run_sync, agent, "Go.", max_turns=None), 5)  # expect: AGC002


def under_another_name(state):
    run = bot.invoke
    run(state)  # expect: AGC001
    run(state, {"recursion_limit": 20})
