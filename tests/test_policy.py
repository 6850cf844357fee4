"""Ceilings in each unit, and the units in which a cap is required."""

import pytest
from support import TS_IMPORT

CLAUDE = "import asyncio\nfrom claude_agent_sdk import ClaudeAgentOptions as Options, query\n"
TEAM = """\
from autogen_agentchat.conditions import MaxMessageTermination as Messages, TimeoutTermination as Timeout
from autogen_agentchat.conditions import TokenUsageTermination as Tokens
from autogen_agentchat.teams import RoundRobinGroupChat as Team
"""
VERCEL = 'import { generateText, stepCountIs } from "ai";\n'
TIMED = f"""{CLAUDE}async def ask():
    async with asyncio.timeout(%s):
        async for message in query(prompt=p, options=Options(%s)):
            print(message)
"""
WORKFLOW = """\
from llama_index.core.workflow import Workflow, step
class Flow(Workflow):
    @step
    async def work(self, event: Again) -> Again: ...
Flow().run()
"""


def messages(project, code, *flags):
    name = "a.ts" if code.startswith("import {") else "a.py"
    project.write({name: f"{code}\n"})
    return [f"{one['code']} {one['message']}" for one in project.findings(*flags)]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (
            f"{CLAUDE}query(prompt=p, options=Options(max_budget_usd=1_000_000))",
            "AGC004 `options.max_budget_usd` of `query` is 1,000,000, above the ceiling of $2.5; lower it",
        ),
        (TIMED % ("365 * 24 * 3600", ""), "AGC004 `asyncio.timeout` of `query` is 31,536,000, above the ceiling of 30"),
        (f"{TEAM}Team(agents, Timeout(31))", "is 31, above the ceiling of 30 seconds"),
        (
            f"{TS_IMPORT}const abortController = new AbortController();\n"
            "setTimeout(() => abortController.abort(), 30001);\nquery({ options: { abortController } });",
            "AGC004 `options.abortController` of `query` is 30,001, above the ceiling of 30,000 milliseconds",
        ),
        (WORKFLOW, "AGC001 `Flow` has only its default limit of 45 seconds"),
        (f"{CLAUDE}query(prompt=p, options=Options(max_budget_usd=2.5))", None),
        (f"{CLAUDE}query(prompt=p, options=Options(max_budget_usd=1e6, max_turns=5))", None),
        (TIMED % (30, ""), None),
        (f"{VERCEL}generateText({{ tools, stopWhen: [], timeout: 30000 }});", None),
    ],
)
def test_a_cap_above_the_ceiling_of_its_unit_is_none(project, code, message):
    assert messages(project, code) == []
    found = messages(project, code, "--max-usd", "2.5", "--max-seconds", "30")
    assert [message in one for one in found] == ([True] if message else []), found


@pytest.mark.parametrize("value", ["0", "-1", "nan", "inf"])
def test_a_ceiling_is_a_positive_number(project, value):
    assert "--max-usd: expected a number above 0" in project.error(f"--max-usd={value}")
