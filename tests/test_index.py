"""The index loses no finding, and keeps the parsers away from files that cannot hold one."""

from textwrap import indent

import pytest
from support import PY_UNCAPPED, TS_IMPORT, project_fixture  # noqa: F401

from flake8_agentcap import checking
from flake8_agentcap.cli.documents import FRONT_ENDS
from flake8_agentcap.engine import Engine
from flake8_agentcap.settings import Settings

QUERY = "from claude_agent_sdk import query\n"
CREATE_AGENT = "from langchain.agents import create_agent\n"
OPENAI_PY = "from openai import OpenAI\nclient = OpenAI()\n"
OPENAI_TS = 'import OpenAI from "openai";\nconst client = new OpenAI();\n'
ASK = "client.chat.completions.create({ model, messages })"
PY_LOOP = "while True:\n    reply = {}\n    if not reply.tool_calls:\n        break\n"
TS_LOOP = "while (true) {{\n  const reply = await {};\n  if (!reply.tool_calls) break;\n}}\n"
RUN_BOT = "from a import bot\nbot.invoke({})\n"
ASK_IN_A_LOOP = 'import { ask } from "./a";\n' + TS_LOOP.format("ask()")


def checked_alone(project, name):
    return Engine(Settings(), FRONT_ENDS).check(str(project.root / name))


def ts_class(method, call):
    body = f"{method}\nasync run() {{\n{indent(TS_LOOP.format(call), '  ')}}}\n"
    return f"{OPENAI_TS}class Bot {{\n{indent(body, '  ')}}}\n"


HIDDEN = {
    "renamed twice": {
        "a.py": QUERY + "ask = query\n",
        "b.py": "from a import ask as go\n",
        "c.py": "import b\nb.go(prompt=p)\n",
    },
    "named like a router": {"a.py": CREATE_AGENT + "router = create_agent(m, [t])\nrouter.invoke({})\n"},
    "ending like a module": {"a.py": CREATE_AGENT + "forecast = create_agent(m, [t])\nforecast.invoke({})\n"},
    "a bracket in a comment": {"a.py": "from claude_agent_sdk import (  # pinned (for now)\n    query,\n)\nquery()\n"},
    "a brace in a comment": {"a.ts": TS_IMPORT.replace("{", "{ // gives { type }\n") + "query({ prompt });\n"},
    "compiled": {"a.js": 'const sdk = require("@anthropic-ai/claude-agent-sdk");\n(0, sdk.query)({ prompt });\n'},
    "imported in a try": {
        "a.py": "try:\n    from langchain_openai import ChatOpenAI\nexcept ImportError:\n    raise\n"
        "llm = ChatOpenAI()\n",
        "b.py": "from a import llm\n" + PY_LOOP.format("llm.invoke(messages)"),
    },
    "a header on several lines": {
        "a.py": OPENAI_PY
        + "import itertools\n"
        + PY_LOOP.format("client.responses.create()").replace("while True", "for _ in (\n    itertools.count()\n)")
    },
    "a method of what a function makes": {
        "a.ts": 'export { Agent } from "@mastra/core/agent";\n'
        'export { createStep, createWorkflow } from "@mastra/core/workflows";\n',
        "b.ts": 'import { Agent, createStep, createWorkflow } from "./a";\nconst agent = new Agent({ model });\n'
        "const step = createStep({ execute: () => agent.generate(text) });\n"
        "createWorkflow({ id }).dountil(step, ({ inputData }) => inputData.done);\n",
    },
    "partial": {"a.py": QUERY + "import functools\nask = functools.partial(\n    query,\n)\nask(prompt=p)\n"},
    "returned": {"a.py": QUERY + "def load():\n    return query\n", "b.py": "from a import load\nq = load()\nq()\n"},
    "field": {
        "a.py": QUERY + "class A:\n    def __init__(self):\n        self.ask = query\n"
        "    def go(self):\n        self.ask(prompt=p)\n"
    },
    "record": {
        "a.ts": TS_IMPORT + "export const deps = {\n  ask: query,\n};\n",
        "b.ts": 'import { deps } from "./a";\ndeps.ask({ prompt });\n',
    },
    "default export": {"a.ts": TS_IMPORT + "export default query;\n", "b.ts": 'import go from "./a";\ngo({});\n'},
    "prompt in the first column": {
        "a.py": CREATE_AGENT + 'def make():\n    text = """\nYou help.\n"""\n    return create_agent(m, [t])\n',
        "b.py": "from a import make\nmake().invoke({})\n",
    },
    "template in the first column": {
        "a.ts": OPENAI_TS + f"export function ask() {{\n  log(/`/, `\nYou help.\n`);\n  return {ASK};\n}}\n",
        "b.ts": 'import { ask } from "./a";\n' + TS_LOOP.format("ask()"),
    },
    "helper that knows no framework": {
        "a.py": "def ask(llm):\n    return llm.invoke(messages)\n",
        "b.py": "from langchain_openai import ChatOpenAI\nfrom a import ask\nllm = ChatOpenAI()\n"
        + PY_LOOP.format("ask(llm)"),
    },
    "handed to a thread": {
        "a.py": OPENAI_PY + "import asyncio\ndef ask():\n    return client.chat.completions.create(model=m)\n"
        "async def main():\n    while True:\n        reply = await asyncio.to_thread(ask)\n"
        "        if not reply.tool_calls:\n            break\n"
    },
    "method of a default export": {
        "llm.ts": OPENAI_TS
        + f"class Llm {{\n  ask(messages) {{\n    return {ASK};\n  }}\n}}\nexport default new Llm();\n",
        "b.ts": 'import llm from "./llm";\n' + TS_LOOP.format("llm.ask(history)"),
    },
    "wrapped callback": {
        "a.ts": OPENAI_TS + f'const ask = task(\n  "ask",\n  () => {ASK},\n);\n' + TS_LOOP.format("ask()")
    },
    "do": {"a.ts": OPENAI_TS + f"let reply;\ndo {{\n  reply = await {ASK};\n}} while (reply.tool_calls);\n"},
    "minified": {
        "a.js": OPENAI_TS.replace("\n", "")
        + f"function a(){{return {ASK}}}async function b(){{const r=await a();return r.done?r:b()}}"
    },
    "unpacked": {"a.py": CREATE_AGENT + "n, bot = 1, create_agent(m, [t])\n", "b.py": RUN_BOT},
    "assigned twice over": {"a.py": CREATE_AGENT + "first = bot = create_agent(m, [t])\n", "b.py": RUN_BOT},
    "annotated": {"a.py": CREATE_AGENT + "bot: Runnable[dict, dict] = create_agent(m, [t])\n", "b.py": RUN_BOT},
    "a global that a function fills": {
        "a.py": CREATE_AGENT + "bot = None\ndef start():\n    global bot\n    bot = create_agent(m, [t])\n",
        "b.py": RUN_BOT,
    },
    "a registry": {
        "a.py": CREATE_AGENT + "BOTS = {}\nBOTS['x'] = create_agent(m, [t])\n",
        "b.py": "from a import BOTS\nBOTS['x'].invoke({})\n",
    },
    "a registry that a function fills": {
        "a.py": CREATE_AGENT + "BOTS = {}\ndef start():\n    BOTS['x'] = create_agent(m, [t])\n",
        "b.py": "from a import BOTS\nBOTS['x'].invoke({})\n",
    },
    "made on first use": {
        "a.ts": 'import OpenAI from "openai";\nlet client;\nfunction start() {\n  client ??= new OpenAI();\n}\n'
        f"export function ask() {{\n  start();\n  return {ASK};\n}}\n",
        "b.ts": ASK_IN_A_LOOP,
    },
    "an agent handed to a file with no import": {
        "a.py": "def go(bot):\n    return bot.invoke({})\n",
        "b.py": CREATE_AGENT + "from a import go\ngo(create_agent(m, [t]))\n",
    },
    "a model handed to a file with no import": {
        "a.py": "def go(llm):\n" + indent(PY_LOOP.format("llm.invoke(messages)"), "    "),
        "b.py": "from langchain_openai import ChatOpenAI\nfrom a import go\ngo(ChatOpenAI())\n",
    },
    "a condition on several lines": {
        "a.py": OPENAI_PY + PY_LOOP.format("client.responses.create()").replace("True", "(\n    True\n)")
    },
    "a continuation in the first column": {
        "a.py": OPENAI_PY + "def ask():\n    log(\nnow())\n    return client.responses.create()\n",
        "b.py": "from a import ask\n" + PY_LOOP.format("ask()"),
    },
    "a comment in the first column": {
        "a.ts": OPENAI_TS + f"export function ask() {{\n/*\nOld words.\n*/\n  return {ASK};\n}}\n",
        "b.ts": ASK_IN_A_LOOP,
    },
    "else while": {"a.ts": OPENAI_TS + "if (dry) stop();\nelse " + TS_LOOP.format(ASK)},
    "type arguments on several lines": {"a.ts": TS_IMPORT + "query<\n  Reply\n>({ prompt });\n"},
    "a cast callee": {"a.ts": TS_IMPORT + "(query as Ask)({ prompt });\n"},
    "a comment before the arguments": {"a.ts": TS_IMPORT + "query /* all turns */ ({ prompt });\n"},
    "bases on a line of their own": {
        "a.py": "from claude_agent_sdk import ClaudeSDKClient\nclass Mine(\n    ClaudeSDKClient,\n):\n    pass\n",
        "b.py": "from a import Mine\nMine()\n",
    },
    "a class that is called": {
        "a.py": OPENAI_PY + "class Llm:\n    def __call__(self):\n        return client.responses.create()\n"
        "ask = Llm()\n" + PY_LOOP.format("ask()")
    },
    "a function below its name": {
        "a.ts": OPENAI_TS + f"export const ask =\n  async () => {{\n    return {ASK};\n  }};\n",
        "b.ts": ASK_IN_A_LOOP,
    },
    "a second variable": {
        "a.ts": TS_IMPORT + "export const retries = 3,\n  ask = query;\n",
        "b.ts": 'import { ask } from "./a";\nask({ prompt });\n',
    },
    "a decorated method": {"a.ts": ts_class(f"@traced() ask() {{\n  return {ASK};\n}}", "this.ask()")},
    "a private method": {"a.ts": ts_class(f"#ask() {{\n  return {ASK};\n}}", "this.#ask()")},
    "a private method that recurses": {
        "a.ts": OPENAI_TS + f"class Bot {{\n  async #go() {{\n    const reply = await {ASK};\n"
        "    return reply.tool_calls ? this.#go() : reply;\n  }\n}\n"
    },
    "a class method that recurses": {
        "a.py": OPENAI_PY + "class Bot:\n    @classmethod\n    def go(cls):\n"
        "        reply = client.responses.create()\n        return cls.go() if reply.tool_calls else reply\n"
    },
    "a chain broken before its last link": {
        "a.ts": TS_LOOP.format("client.chat.completions\n    .create({ model, messages })")
    },
    "assigned from an import": {
        "a.ts": 'let ask;\n({ query: ask } = await import("@anthropic-ai/claude-agent-sdk"));\nask({ prompt });\n'
    },
    "a package that imports its module": {
        "p/a.py": CREATE_AGENT + "bot = create_agent(m, [t])\n",
        "p/__init__.py": "from . import a\na.bot.invoke({})\n",
    },
    "a recursion through two files": {
        "a.py": "import b\ndef turn(llm):\n    return b.step(llm)\n",
        "b.py": "import a\ndef step(llm):\n    reply = llm.think()\n"
        "    return a.turn(llm) if reply.tool_calls else reply\n",
        "c.py": OPENAI_PY + "class Llm:\n    def think(self):\n        return client.responses.create()\n",
    },
    "a loop in a test": {
        "a.py": OPENAI_PY + "def ask():\n    return client.responses.create()\n",
        "tests/test_a.py": "from a import ask\n" + PY_LOOP.format("ask()"),
    },
    "a recursion in a test": {
        "tests/test_a.py": OPENAI_PY + "def go():\n    reply = client.responses.create()\n"
        "    return go() if reply.tool_calls else reply\n",
    },
    "a name in a string": {
        "a.ts": 'import * as sdk from "@anthropic-ai/claude-agent-sdk";\nsdk["query"]({ prompt });\n'
    },
    "a caller behind many importers that only mention it": {
        "a.py": "from agents import Runner\ndef ask(turns):\n    Runner.run_sync(agent, task, max_turns=turns)\n",
        **{f"m{number:02}.py": "import a  # for ask\n" for number in range(45)},
        "z.py": "from a import ask\nask(None)\n",
    },
    "a bound method": {"a.py": CREATE_AGENT + "bot = create_agent(m, [t])\ngo = bot.invoke\ngo({})\n"},
    "a run handed to a thread": {
        "a.py": CREATE_AGENT + "bot = create_agent(m, [t])\n",
        "b.py": "import asyncio\nfrom a import bot\nasyncio.to_thread(bot.invoke, {})\n",
    },
}


@pytest.mark.parametrize("files", HIDDEN.values(), ids=list(HIDDEN))
def test_the_index_loses_nothing(project, files):
    project.write(files)
    filtered, unfiltered = (
        [found for name in files for found in engine.check(str(project.root / name)).findings]
        for engine in (Engine(Settings(), FRONT_ENDS), Engine(Settings(), FRONT_ENDS, use_filter=False))
    )
    assert len(unfiltered) == 1
    assert filtered == unfiltered
    assert [found for name in files for found in checked_alone(project, name).findings] == unfiltered


def test_a_file_that_is_far_from_every_agent_is_not_analysed(project):
    project.write(
        {
            "a.py": QUERY + "async def ask(text):\n    return [m async for m in query(prompt=text)]\n",
            "b.py": "# It could query the agent.\nwhile busy():\n    pass\n",
        }
    )
    engine = Engine(Settings(), FRONT_ENDS)
    assert [engine.is_relevant(str(project.root / name)) for name in ("a.py", "b.py")] == [True, False]


@pytest.mark.parametrize(
    ("user", "holder"),
    [
        (("a.py", "from limits import N\n" + PY_UNCAPPED.replace("None", "N")), ("limits.py", "N = (None")),
        (("a.ts", TS_IMPORT + 'import { o } from "./b";\nquery({ options: o });'), ("b.ts", "export const o = {{")),
    ],
)
def test_a_broken_file_that_holds_the_cap_gets_a_warning(project, user, holder):
    project.write(dict([user, holder]))
    for arguments in ((), (), (user[0], "--no-cache")):
        assert f"warning: {holder[0]} cannot be parsed" in project.run(*arguments).err


@pytest.mark.parametrize(
    ("code", "is_spared"),
    [
        ("import json\nlog = json.Log()\ndef show(rows):\n    log.note(len(rows.keys()))\n", True),
        ("def show(rows):\n    while rows:\n        rows.pop()\n", False),
        ("def show(rows):\n    for _ in range(9):\n        rows.pop()\n", False),
        ("def show(rows):\n    return rows and again(rows)\ndef again(rows):\n    show(rows)\n", False),
        ("def show(shell, text):\n    shell.launch(text)\n", False),
        ("import shutil\ndef clean(path):\n    shutil.rmtree(path)\n", False),
        ("from a import query\n", False),
    ],
)
def test_only_a_file_that_cannot_matter_is_spared_the_work_on_its_project(project, monkeypatch, code, is_spared):
    project.write({"a.py": QUERY, "b.py": code})
    asked = []
    monkeypatch.setattr(checking.Checker, "may_matter", lambda _, path: asked.append(path))
    checked_alone(project, "b.py")
    assert bool(asked) != is_spared
