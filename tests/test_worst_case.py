"""`worst_case_calls`, its working, and `max-calls`."""

import csv
import json
import textwrap

import pytest

PYTHON = """\
import asyncio, tenacity
from agents import Agent, ModelSettings, Runner, function_tool, input_guardrail
from openai import OpenAI
client = OpenAI()
def ask(text):
    return client.chat.completions.create(model="m", messages=text)
@function_tool
def search(text): ...
worker = Agent(name="worker", tools=[search])
"""
GRAPH = """\
from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware, ModelRetryMiddleware, SummarizationMiddleware
from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import RetryPolicy, Send
llm = ChatOpenAI()
def think(state):
    return {"messages": llm.invoke(state)}
def act(state):
    return {}
graph = StateGraph(dict)
graph.add_edge(START, "a")
"""
TYPESCRIPT = """\
import { generateText, stepCountIs, tool } from "ai";
import { query } from "@anthropic-ai/claude-agent-sdk";
import pRetry from "p-retry";
const search = tool({ execute: async () => "found" });
const work = (prompt) => generateText({ prompt, tools: { search }, stopWhen: stepCountIs(5) });
"""
RUN = "Runner.run_sync(worker, 'x', max_turns=50)"
DELEGATE = f"@function_tool\ndef delegate(text):\n    return {RUN}\n"
CYCLE = "graph.add_edge('a', 'b')\ngraph.add_conditional_edges('b', lambda s: END if s['done'] else 'a')\n"
INVOKE = "graph.compile().invoke({}, {'recursion_limit': 10})"


def listed(project, files, *arguments):
    project.write({name: textwrap.dedent(code) + "\n" for name, code in files.items()})
    loops = json.loads(project.run("--list", "--format", "json", *arguments).out)["loops"]
    return [loop["worst_case_calls"] if not loop["worst_case_detail"] else figure(loop) for loop in loops]


def figure(loop):
    """`~N` for a figure that holds only on some condition."""
    assert loop["worst_case_calls"] is None
    first = loop["worst_case_detail"].split()[0].replace(",", "")
    assert first.isdecimal() == (loop["worst_case_detail"] in loop["detail"])
    return f"~{first}" if first.isdecimal() else None


@pytest.mark.parametrize(
    ("code", "calls"),
    [
        (RUN, [50]),
        ("Runner.run_sync(worker, 'x')", [10]),
        ("Runner.run_sync(Agent(name='a'), 'x')", [1]),
        ("Runner.run_sync(worker, 'x', max_turns=None)", [None]),
        ("Runner.run_sync(worker, 'x', max_turns=settings.turns)", [None]),
        ("Runner.run_sync(worker, 'x', max_turns=2000 if quick else 5000)", [5000]),
        (f"for _ in range(1000):\n    {RUN}", [50_000, 50_000]),
        (f"for _ in range(5000):\n    {RUN}", [250_000, 250_000]),
        (f"for _ in range(2):\n    for _ in range(1, 10, 3):\n        {RUN}", [300, 300, 300]),
        (f"def job():\n    {RUN}\nfor _ in range(3):\n    job()\njob()", [150, 150]),
        (f"def job():\n    {RUN}\njob()\njob()", [50]),
        (f"def job():\n    {RUN}\nfor _ in range(3):\n    job()\n    job()", [300, 300]),
        (f"def job():\n    {RUN}\ndef other():\n    job()\nfor _ in range(3):\n    job()\n    other()", [300, 300]),
        (f"def job():\n    {RUN}\nfor _ in range(3):\n    job() if odd() else job()", [150, 150]),
        (f"def job():\n    {RUN}\nfor _ in range(3):\n    if job():\n        job()\n        break", [200, 200]),
        (f"class A:\n    def work(self):\n        {RUN}\ndef go(it):\n    it.work()", [50]),
        (
            f"class A:\n    def work(self):\n        {RUN}\ndef go(it):\n    for _ in range(3):\n        it.work()",
            ["~50", 150],
        ),
        (f"topics = ['a', 'b']\nfor topic in topics:\n    topics.append({RUN})", [None, "~50"]),
        (f"def job(n):\n    for _ in range(n):\n        {RUN}\njob(2)\njob(4)", [200, 200]),
        (f"def job(n):\n    for _ in range(n):\n        {RUN}", ["~50", "~50"]),
        (f"for topic in ['a', 'b', 'c']:\n    {RUN}", [150]),
        (f"topics = ['a']\nfor more in load():\n    topics.append(more)\nfor topic in topics:\n    {RUN}", ["~50"]),
        (f"for topic in load()[:4]:\n    {RUN}", [200]),
        (f"for topic in load():\n    {RUN}", ["~50"]),
        (f"asyncio.gather(*[{RUN} for _ in range(4)])", [200]),
        (f"while True:\n    input()\n    {RUN}", [50, 50]),
        (f"while True:\n    {RUN}", [None, "~50"]),
        (f"@tenacity.retry(stop=tenacity.stop_after_attempt(3))\ndef job():\n    {RUN}", [150, 150]),
        (f"@tenacity.retry(stop=tenacity.stop_after_delay(3))\ndef job():\n    {RUN}", ["~50", "~50"]),
        (
            f"def thrice(job):\n    for _ in range(3):\n        job()\ndef work():\n    {RUN}\nthrice(work)",
            [150, 150],
        ),
        (f"def job(depth=0):\n    {RUN}\n    if depth < 2:\n        job(depth + 1)\njob()", [150, 150]),
        (f"def job():\n    if {RUN}.final_output:\n        job()", ["~50", None]),
        (DELEGATE + "Runner.run_sync(Agent(name='a', tools=[search, delegate]), 'x', max_turns=4)", [50, "~204"]),
        (
            DELEGATE + "one = ModelSettings(parallel_tool_calls=False)\n"
            "Runner.run_sync(Agent(name='a', tools=[delegate], model_settings=one), 'x', max_turns=4)",
            [50, 204],
        ),
        (DELEGATE + "worker.tools.append(delegate)\n" + RUN, [None, None, None]),
        (DELEGATE + "Runner.run_sync(Agent(name='a', tools=load()), 'x')", [50, "~10"]),
        ("Runner.run_sync(Agent(name='a', tools=load()), 'x')", [10]),
        ("Runner.run_sync(Agent(name='a', tools=[worker.as_tool('w', 'd', max_turns=3)]), 'x')", ["~40", 3]),
        ("Runner.run_sync(Agent(name='a', handoffs=[worker]), 'x', max_turns=7)", [7]),
        (
            DELEGATE + "Runner.run_sync(Agent(name='a', handoffs=[Agent(name='b', tools=[delegate])]), 'x')",
            [50, "~510"],
        ),
        (
            f"@input_guardrail\ndef check(text):\n    {RUN}\n"
            "Runner.run_sync(Agent(name='a', tools=[search], input_guardrails=[check]), 'x')",
            [50, 60],
        ),
        ("for _ in range(10):\n    ask(1)\n    ask(2)", [20]),
        (f"class T:\n    def job(self):\n        {RUN}\nfor _ in range(3):\n    getattr(T(), ask(1))()", [50, "~3"]),
        ("class T:\n    def job(self): ...\nfor _ in range(3):\n    getattr(T(), ask(1))()", [3]),
        ("for _ in range(10):\n    if a:\n        ask(1)\n    else:\n        ask(ask(2))", [20]),
        ("for _ in range(10):\n    if ask(1).done:\n        ask(2)\n        break", [11]),
        ("n = 0\nwhile n < 8:\n    n += 1\n    for _ in range(3):\n        ask(1)", [24, 24]),
        ("n = 0\nwhile True:\n    ask(1)\n    if n >= 8:\n        break\n    n += 1", [9]),
        ("n = 0\nwhile True:\n    ask(1)\n    if n >= 900:\n        break\n    n += 1", [901]),
        ("n = 0\nwhile n <= 900:\n    ask(1)\n    n += 1", [901]),
        ("for _ in range(10):\n    for call in ask(1).tool_calls:\n        ask(call)", ["~20"]),
        ("for _ in range(10):\n    for call in ask(1).tool_calls:\n        print(call)", [10]),
        ("async def job():\n    for _ in range(10):\n        await asyncio.to_thread(ask, 1)", [10]),
    ],
)
def test_python(project, code, calls):
    assert listed(project, {"a.py": PYTHON + code}) == calls


@pytest.mark.parametrize(
    ("code", "calls"),
    [
        (f"graph.add_node('a', think)\ngraph.add_node('b', act)\n{CYCLE}{INVOKE}", [5]),
        (f"graph.add_node('a', think)\ngraph.add_node('b', think)\n{CYCLE}{INVOKE}", [10]),
        (f"graph.add_node('a', think)\ngraph.add_node('b', act)\n{CYCLE}graph.compile().invoke({{}})", [5004]),
        (f"graph.add_node('a', think, retry_policy=RetryPolicy())\ngraph.add_node('b', act)\n{CYCLE}{INVOKE}", [15]),
        (f"graph.add_node('a', think)\ngraph.add_node('b', ToolNode([think]))\n{CYCLE}{INVOKE}", ["~10"]),
        (f"graph.add_node('a', lambda s: s['brain'].generate(s))\ngraph.add_node('b', act)\n{CYCLE}{INVOKE}", [None]),
        (
            "def lap(state):\n    return {'n': state['n'] + 1, 'text': llm.invoke(state)}\ngraph.add_node('a', lap)\n"
            "graph.add_conditional_edges('a', lambda s: END if s['n'] >= 3 else 'a')\ngraph.compile().invoke({})",
            ["~4"],
        ),
        (f"graph.add_node('a', prompt | llm)\ngraph.add_node('b', act)\n{CYCLE}{INVOKE}", [5]),
        (f"graph.add_node('a', think)\ngraph.add_node('b', load())\n{CYCLE}{INVOKE}", [None]),
        (
            "for name in 'a', 'b', 'c':\n    graph.add_node(name, think)\n"
            f"graph.add_conditional_edges('a', lambda s: 'b' if s else 'c')\n{INVOKE}",
            [2],
        ),
        (
            "for name in 'a', 'b', 'c':\n    graph.add_node(name, think)\n"
            f"graph.add_conditional_edges('a', lambda s: ['b', 'c'])\n{INVOKE}",
            [3],
        ),
        (
            "graph.add_node('a', act)\ngraph.add_node('b', think)\n"
            f"graph.add_conditional_edges('a', lambda s: [Send('b', x) for x in s['all']])\n{INVOKE}",
            ["~1"],
        ),
        (
            "inner = StateGraph(dict)\ninner.add_node('x', think)\ninner.add_edge(START, 'x')\n"
            "inner.add_edge('x', 'x')\n"
            f"graph.add_node('a', inner.compile())\ngraph.add_node('b', act)\n{CYCLE}{INVOKE}",
            [50],
        ),
        (
            f"graph.add_node('a', think)\ngraph.add_node('b', act)\n{CYCLE}outer = StateGraph(dict)\n"
            "outer.add_node('x', graph.compile())\nouter.add_edge(START, 'x')\n"
            "served = outer.compile().with_config({'recursion_limit': 200})",
            [100],
        ),
        (
            f"graph.add_node('a', think)\ngraph.add_node('b', act)\n{CYCLE}outer = StateGraph(dict)\n"
            "outer.add_node('x', graph.compile().with_config(recursion_limit=2))\nouter.add_edge(START, 'x')\n"
            "outer.compile().invoke({}, {'recursion_limit': 20})",
            [10],
        ),
        (
            "from langchain.agents.middleware import ToolCallLimitMiddleware as Limit\n"
            "create_agent(llm, [act], middleware=[Limit(run_limit=3, exit_behavior='end')]).invoke({})",
            [None],
        ),
        ("create_agent(llm, [act]).invoke({}, {'recursion_limit': 9})", [5]),
        ("create_agent(llm, [act]).with_retry().invoke({}, {'recursion_limit': 10})", [15]),
        ("create_agent(llm, [act]).batch([1, 2], {'recursion_limit': 10})", [10]),
        ("create_agent(llm, [act], middleware=[ModelCallLimitMiddleware(run_limit=4)]).invoke({})", [4]),
        (
            "create_agent(llm, [act], middleware=[ModelCallLimitMiddleware(run_limit=4), ModelRetryMiddleware()])"
            ".invoke({})",
            [12],
        ),
        (
            "create_agent(llm, [act], middleware=[ModelCallLimitMiddleware(run_limit=4), SummarizationMiddleware(llm)])"
            ".invoke({})",
            ["~4"],
        ),
    ],
)
def test_graphs(project, code, calls):
    assert listed(project, {"a.py": GRAPH + code}) == calls


@pytest.mark.parametrize(
    ("code", "calls"),
    [
        ("", [5]),
        ("for (let i = 0; i < 20; i++) await work(i);", [100, 100]),
        ("await Promise.all(['a', 'b'].map((topic) => work(topic)));", [10]),
        ("await Promise.all(Array.from({ length: 7 }, () => work(1)));", [35]),
        ("await Promise.all(topics.map(work));", ["~5"]),
        ("await pRetry(() => work(1), { retries: 2 });", [15]),
        ("app.post('/', (request) => work(request));", [5]),
        ("generateText({ tools: { work: tool({ execute: work }) }, stopWhen: stepCountIs(3) });", [5, "~18"]),
        (
            "import { z } from 'zod';\nconst helper = tool({ execute: work });\n"
            "generateText({ tools: { a: tool({ inputSchema: z.enum([z.string()]) }) }, stopWhen: stepCountIs(3) });",
            [5, 3],
        ),
        ("query({ prompt, options: { maxTurns: 9 } });", [5, "~9"]),
        ("query({ prompt, options: { maxTurns: 9, tools: ['Read'] } });", [5, 9]),
        ("query({ prompt, options: { maxTurns: 9, disallowedTools: ['Task'] } });", [5, 9]),
        ("query({ prompt, options: { maxBudgetUsd: 9 } });", [5, None]),
    ],
)
def test_typescript(project, code, calls):
    assert listed(project, {"a.ts": TYPESCRIPT + code}) == calls


def test_a_decorated_tool_that_runs_an_agent(project):
    code = """\
        from pydantic_ai import Agent, UsageLimits
        inner, outer = Agent("m"), Agent("m")
        @outer.tool
        async def ask(context):
            return await inner.run("x", usage_limits=UsageLimits(request_limit=5))
        outer.run_sync("x", usage_limits=UsageLimits(request_limit=4))
        """
    assert listed(project, {"a.py": code}) == [5, "~24"]
    assert "24 calls if the model asks for one tool call a turn" in project.run("--list").out


def test_a_users_catalog_says_what_a_turn_is(project):
    entry = 'name = "acme"\nlanguage = "python"\nmodules = ["acme"]\n'
    entry += '[[entry]]\ncalls = ["acme.run"]\ncaps = { option = "n" }\n'
    files = {"a.py": "import acme\nacme.run(n=10)", "plain.toml": entry}
    files |= {"told.toml": entry + "turn = { calls = 2, extra = 1 }", "bad.toml": entry + "turn = { calls = 0 }"}
    assert listed(project, files, "--extend-catalog", "plain.toml") == [None]
    assert listed(project, files, "--extend-catalog", "told.toml") == [21]
    assert "`calls` must be at least 1" in project.error("--extend-catalog", "bad.toml")


NESTED = {
    "jobs.py": f"{PYTHON}def job():\n    return {RUN}\n",
    "main.py": "from jobs import job\nfor _ in range(20):\n    job()\n",
}


def test_the_sum_is_shown_step_by_step(project):
    project.write(NESTED)
    assert project.run("--list", "--show-source", "main.py").out.splitlines() == [
        "main.py:2:1: loop (capped): at most 1,000 model calls",
        "      2 | for _ in range(20):",
        "        | ^",
        "  1,000  main.py:2:1: 20 laps x 50 calls",
        "     50    jobs.py:10:5: in `job`",
        "     50      jobs.py:11:19: `Runner.run_sync`: 50 turns (`max_turns` is 50) x 1 call",
    ]
    rows = csv.DictReader(project.run("--list", "--format", "csv").out.splitlines())
    assert [row["worst_case_calls"] for row in rows] == ["1000", "1000"]


def test_only_the_outermost_loop_is_reported(project):
    project.write(NESTED)
    assert project.found() == project.found("--max-calls", "1000") == []
    assert project.found("--max-calls", "999") == project.found("--max-calls", "5") == ["main.py:2 AGC009"]
    assert project.flake8("--agentcap-max-calls", "999") == project.lines("--max-calls", "999")
    assert project.found("--max-calls", "999", "--exclude", "main.py") == ["jobs.py:11 AGC009"]

    project.write({"main.py": NESTED["main.py"].replace("range(20)", "[1, 2, 3]")})
    assert project.found("--max-calls", "100") == ["jobs.py:11 AGC009"]


def test_a_worst_case_that_grows_leaves_the_baseline(project):
    project.write(NESTED)
    project.run("--max-calls", "100", "--write-baseline", "accepted.json")
    assert project.found("--max-calls", "100", "--baseline", "accepted.json") == []
    project.write({"jobs.py": NESTED["jobs.py"].replace("=50", "=60")})
    assert project.found("--max-calls", "100", "--baseline", "accepted.json") == ["main.py:2 AGC009"]


@pytest.mark.parametrize("value", ["0", "-3", "many"])
def test_max_calls_is_a_positive_number(project, value):
    assert "max-calls" in project.error(f"--max-calls={value}")


def test_a_plain_scan_does_none_of_this_work(project, monkeypatch):
    project.write(NESTED)
    monkeypatch.setattr("flake8_agentcap.analysis.worst_case.starts.starts_of", None)
    assert project.run("--strict", "--require", "turns").status == 0
    assert project.run("--list-tools").status == 0
    assert project.run("--max-calls", "5").status == 2


@pytest.mark.parametrize("own", ["", ".with_config(recursion_limit=5)"])
@pytest.mark.parametrize("limit", ["int(input())", "float('inf')"])
def test_a_subgraph_has_no_number_where_its_parents_limit_has_none(project, own, limit):
    inner = f"graph.add_node('a', think)\ngraph.add_node('b', act)\n{CYCLE}inner = graph.compile(){own}\n"
    outer = "outer = StateGraph(dict)\nouter.add_node('inner', inner)\nouter.add_edge(START, 'inner')\n"
    run = f"outer.compile().invoke({{}}, {{'recursion_limit': {limit}}})"
    assert set(listed(project, {"main.py": GRAPH + inner + outer + run})) == {None}


def test_in_javascript_a_subgraph_takes_its_parents_default_in_place_of_its_own_limit(project):
    code = """\
    import { START, StateGraph } from "@langchain/langgraph";
    import { ChatOpenAI } from "@langchain/openai";
    const think = (state) => new ChatOpenAI().invoke(state.messages);
    const inner = new StateGraph(State).addNode("a", think).addEdge(START, "a").addEdge("a", "a").compile();
    const outer = new StateGraph(State).addNode("b", inner.withConfig({ recursionLimit: 3 })).addEdge(START, "b");
    outer.compile().invoke({});"""
    assert listed(project, {"main.ts": code}) == [25]


def test_a_graphs_counter_is_named_by_its_field(project):
    node = "graph.add_node('a', lambda s: {'text': llm.invoke('x'), 'laps': s['laps'] + 1})\n"
    router = "graph.add_conditional_edges('a', lambda s: END if s['laps'] >= 3 else 'a')\n"
    project.write({"a.py": f"{GRAPH}{node}{router}graph.compile().invoke({{'laps': 0}})\n"})
    assert "if `laps` starts at 0" in project.run("--list").out
