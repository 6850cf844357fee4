"""Sorts tickets with OpenAI Agents. The caps are in another file."""

from agents import Agent, Runner, function_tool
from limits import SUMMARY_TURNS, TRIAGE_TURNS


@function_tool
def order_status(order: str) -> str:
    return f"Order {order} has shipped."


desk = Agent(name="Desk", instructions="Help the customer.", tools=[order_status])


async def triage(ticket: str):
    return await Runner.run(desk, ticket, max_turns=TRIAGE_TURNS)


async def summarise(ticket: str):
    return await Runner.run(desk, f"Summarise: {ticket}", max_turns=SUMMARY_TURNS)
