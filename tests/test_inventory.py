"""`--list`: one row for each loop, with the cap that ends it first."""

import json

import pytest

TEAM = """\
from autogen_agentchat.conditions import MaxMessageTermination as Messages
from autogen_agentchat.teams import RoundRobinGroupChat as Team
"""
LANGCHAIN = "from langchain.agents import create_agent\nfrom langgraph.graph import StateGraph\n"
CREW = "from crewai import Agent, Crew\n"
KERNEL = """\
from semantic_kernel.agents import AgentGroupChat
from semantic_kernel.agents.strategies import TerminationStrategy
class Approved(TerminationStrategy): ...
"""
QUERY = 'import { query } from "@anthropic-ai/claude-agent-sdk";\n'
VERCEL = 'import { generateText } from "ai";\n'


def rows(project, name, code):
    project.write({name: f"{code}\n"})
    loops = json.loads(project.run("--list", "--format", "json").out)["loops"]
    return [" ".join(str(loop[key]) for key in ("bound", "limit", "unit", "origin") if loop[key]) for loop in loops]


@pytest.mark.parametrize(
    ("name", "code", "row"),
    [
        ("a.py", f"{TEAM}Team(agents, Messages(5), max_turns=100)", "capped 5 turns written"),
        ("a.py", f"{TEAM}Team(agents, Messages(50) | Messages(5))", "capped 5 turns written"),
        ("a.py", f"{TEAM}Team(agents, Messages(5) & Messages(50))", "capped 50 turns written"),
        ("a.py", f"{TEAM}Team(agents, max_turns=5 if quick else 50)", "capped 50 turns written"),
        ("a.py", f"{TEAM}Team(agents, max_turns=5000)", "none 5000 turns written"),
        ("a.py", f"{TEAM}Team(agents, max_round=5)", "none"),
        ("a.py", f"{LANGCHAIN}create_agent(model, tools).invoke(state)", "none 9999 turns default"),
        ("a.py", f"{LANGCHAIN}create_agent(model, tools)", "unproven"),
        ("a.py", f"{CREW}Crew(agents=[Agent(max_iter=3)])", "capped 3 turns written"),
        ("a.py", f"{CREW}Crew(agents=load())", "default 25 turns default"),
        ("a.py", f"{KERNEL}AgentGroupChat(agents)", "default 5 turns default"),
        ("a.py", f"{KERNEL}AgentGroupChat(agents, Approved())", "default 99 turns default"),
        (
            "a.py",
            "from decimal import Decimal\nfrom pydantic_ai import Agent, UsageLimits\n"
            'Agent(tools=t).run(x, usage_limits=UsageLimits(request_limit=None, cost_limit=Decimal("0.5")))',
            "capped 0.5 usd written",
        ),
        ("a.ts", f"{VERCEL}generateText({{ tools, maxSteps: 5 }});", "default 1 turns default"),
        (
            "a.ts",
            f"{VERCEL}generateText({{ stopWhen: ({{ steps }}) => steps.length >= 12 }});",
            "capped 12 turns written",
        ),
        (
            "a.ts",
            f"{VERCEL}generateText({{ tools, stopWhen: [], abortSignal: AbortSignal.timeout(900) }});",
            "capped 900 milliseconds written",
        ),
        (
            "a.ts",
            f"{QUERY}const abortController = new AbortController();\nconst stop = () => abortController.abort();\n"
            "setTimeout(stop, 5000);\nquery({ options: { abortController } });",
            "capped 5000 milliseconds written",
        ),
        ("a.ts", f"{QUERY}query({{ options: {{ abortController: new AbortController() }} }});", "unproven"),
    ],
)
def test_the_one_row_of_a_loop(project, name, code, row):
    assert rows(project, name, code) == [row]


def test_an_agent_that_is_a_node_is_listed_at_the_run_of_its_graph(project):
    code = f"""{LANGCHAIN}agent = create_agent(model, tools)
builder = StateGraph(dict)
builder.add_node("agent", agent)
builder.set_entry_point("agent")
builder.compile().invoke(state, {{"recursion_limit": 8}})"""
    assert rows(project, "a.py", code) == ["capped 8 turns written"]
    assert project.found("--strict") == []


@pytest.mark.parametrize(("name", "origin"), [("uv.lock", "lock file"), ("requirements.txt", "default")])
def test_the_lock_file_is_the_origin_only_where_it_chose_among_defaults(project, name, origin):
    entry = '[[package]]\nname = "{}"\nversion = "{}"\n' if name == "uv.lock" else "{}=={}\n"
    project.write({name: entry.format("langchain", "1.0.5") + entry.format("openai-agents", "0.28.0")})
    code = f"{LANGCHAIN}from agents import Runner\ncreate_agent(model, tools).invoke(state)\nRunner.run(agent, task)"
    assert rows(project, "a.py", code) == [f"none 10000 turns {origin}", "default 10 turns default"]
