"""Handles refunds with LangChain. The limit is written where LangGraph does not read it."""

from langchain.agents import create_agent


def refund_policy(country: str) -> str:
    """Look up the refund policy."""
    return f"30 days in {country}."


agent = create_agent("anthropic:claude-sonnet-4-5", tools=[refund_policy])


def handle(ticket: str):
    config = {"configurable": {"recursion_limit": 12}}
    return agent.invoke({"messages": [ticket]}, config)
