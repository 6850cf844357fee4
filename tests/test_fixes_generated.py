"""Generated programs run against recording stubs, before and after `--fix`: only the cap may differ."""

import json
import random
import re
import shutil
import subprocess
import sys
import textwrap

import pytest
from support import ROOT

PROGRAMS = 100
CEILING = 1000

# In a template, `«name»` is any of that name's choices. `FLAG` and `note` come from the runner.
PYTHON = {
    "header": [
        "from agents import Agent, Runner\n"
        "from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient, query\n"
        "from langchain.agents import create_agent\n"
        "class Ours(ClaudeAgentOptions):\n    def __init__(self):\n        super().__init__(model='ours')\n"
        "class Settings:\n    @property\n    def limit(self):\n        note('property')\n        return None\n"
        "def audited(value):\n    note('audit')\n    return value\n"
        "def restrict(options):\n    options.disallowed_tools = ['Edit']\n"
        "agent, graph, n, OFF = Agent(name='a', tools=[note]), create_agent('m', [note]), 0, None\n"
    ],
    "body": ["«claude»", "«claude»", "«graph»", "«runner»"],
    "claude": [
        "o = «options»\n«change»\nrun = «start»\n«change»\nlist(run)\n«look»",
        "o = «options»\nother = o\nrun = «start»\nother.cwd = '/other'\nlist(run)",
        "o = «options»\nruns = []\nfor model in 'ab':\n    o.model = model\n    runs.append(«start»)\n"
        "for run in runs:\n    list(run)",
        "o = «options»\nfor _ in query(prompt='p', options=o):\n    pass\n«change»\n«look»",
        "list(query(prompt='p', options=«options»))",
    ],
    "options": ["«one»", "«one»", "«one» if FLAG else «one»", "audited(«one»)", "Ours()"],
    "one": ["ClaudeAgentOptions(model='m')", "ClaudeAgentOptions(cwd='.', max_turns=«turns»)"],
    "start": ["ClaudeSDKClient(options=o)", "ClaudeSDKClient(o)", "query(prompt='p', options=o)"],
    "change": [
        *("pass", "pass", "o.disallowed_tools = ['Bash']", "o.disallowed_tools.append('Bash')", "restrict(o)"),
        *("if FLAG:\n    o.cwd = '/tmp'", "def later():\n    o.model = 'late'\nlater()"),
    ],
    "look": ["pass", "note(o.model, n)", "note(o.max_turns)", "list(query(prompt='kept', options=o))  # noqa"],
    "turns": [
        *("None", "None", "2000", "10**9", "7", "OFF", "audited(None)", "(n := None)", "Settings().limit"),
        *("None if FLAG else 7", "(None  # why\n)", "(10  # why\n** 9)"),
    ],
    "graph": [
        "c = «config»\n«store»\ngraph.invoke('s', c)\n«store»\n«read»",
        "c = «config»\nrun = graph.stream('s', config=c)\n«store»\nlist(run)\n«read»",
        "c = «config»\ngraph.invoke('s', {**c, 'tags': [audited('t')]})\n«read»",
        "graph.invoke('s', «config»)",
    ],
    "config": [
        *("{}", "dict(tags=['a'])", "{'recursion_limit': 5000}", "{'configurable': {'recursion_limit': 5}}"),
        *("{'max_iterations': 4}", "{'tags': []} if FLAG else {'recursion_limit': 7}", "{} or {'tags': ['b']}"),
    ],
    "store": ["pass", "pass", "c['run_name'] = 'r'", "c.update(metadata={})", "if FLAG:\n    c['recursion_limit'] = 7"],
    "read": ["pass", "note(c)", "note(c.get('tags'))", "note(c.get('recursion_limit'))", "note(len(c))"],
    "runner": [
        "Runner.run_sync(agent, audited('p'), max_turns=«turns», context=audited(1))\nnote(n)",
        "c = {'max_turns': «turns»}\nRunner.run_sync(agent, 'p', **c)\n«read»",
    ],
}
JAVASCRIPT = {
    "header": [
        "const { query } = require('@anthropic-ai/claude-agent-sdk');\n"
        "const { generateText, hasToolCall, stepCountIs } = require('ai');\n"
        "class Ours { model = 'ours'; }\n"
        "function audited(value) { note('audit'); return value; }\n"
        "function restrict(options) { options.disallowedTools = ['Edit']; }\n"
        "const tools = { a: { execute() {} }, b: { execute() {} } };\nconst OFF = 0;\nlet n = 1;\n"
    ],
    "body": ["«claude»", "«claude»", "«vercel»"],
    "claude": [
        "const o = «options»;\n«change»\nconst run = query(«params»);\n«change»\nnote([...run]);\n«look»",
        "const o = «options»;\nconst p = «params»;\nconst run = query(p);\n«change»\nnote([...run]);",
        "const o = «options»;\nfor (const message of query(«params»)) note(message);\n«change»\n«look»",
    ],
    "params": [
        *("{ prompt: 'p', options: o }", "{ prompt: 'p', options: o }", "{ prompt: 'p', options: { ...o } }"),
        *("{ prompt: 'p', options: o, ...(FLAG ? { options: «one» } : {}) }", "{ prompt: 'p', options: «options» }"),
    ],
    "options": ["«one»", "«one»", "FLAG ? «one» : «one»", "audited(«one»)", "new Ours()"],
    "one": ["{ model: 'm' }", "{ cwd: '.', maxTurns: «turns» }", "{ get cwd() { return String(n); } }"],
    "turns": ["0", "Infinity", "2000", "7", "OFF", "audited(0)", "(n = 0)", "FLAG ? 0 : 7", "(1e6 /* why */ * 9)"],
    "change": ["", "", "o.disallowedTools = ['Bash'];", "restrict(o);", "if (FLAG) delete o.model;", "n++;"],
    "look": ["", "note(o.model, n);", "note(o);", "note([...query({ options: o })]); // noqa"],
    "vercel": [
        "generateText({ tools, stopWhen: «stop»«decoy» });\nnote(n);",
        "const stop = «stop»;\ngenerateText({ tools, stopWhen: stop«decoy» });\n«reuse»",
    ],
    "stop": [
        "«condition»",
        "[«condition», «condition»]",
        "audited([«condition»])",
        "FLAG ? «condition» : [«condition»]",
    ],
    "condition": ["hasToolCall('a')", "hasToolCall('a')", "stepCountIs(5000)", "stepCountIs(«turns»)"],
    "decoy": ["", "", ", maxSteps: 5", ", maxSteps: audited(5)"],
    "reuse": ["", "note(stop);", "generateText({ tools, stopWhen: stop }); // noqa"],
}


def expanded(template, grammar, chance):
    return re.sub("«(\\w+)»", lambda found: expanded(chance.choice(grammar[found[1]]), grammar, chance), template)


def program(grammar, function, seed):
    chance = random.Random(seed)
    header, body = (expanded(f"«{name}»", grammar, chance) for name in ("header", "body"))
    return header + (function.format(textwrap.indent(body, "    ")) if seed % 2 else f"{body}\n")


def is_a_cap(amount):
    return amount is not None and 0 < amount <= CEILING


@pytest.mark.parametrize(
    ("grammar", "suffix", "function", "runner"),
    [
        (PYTHON, "py", "def main():\n    global n\n{}\nmain()\n", [sys.executable, "run_python.py"]),
        (JAVASCRIPT, "cjs", "function main() {{\n{}\n}}\nmain();\n", ["node", "run_javascript.cjs"]),
    ],
    ids=["python", "javascript"],
)
def test_only_the_cap_differs(project, grammar, suffix, function, runner):
    if shutil.which(runner[0]) is None:
        pytest.skip(f"{runner[0]} is not installed")
    programs = {f"p{seed}.{suffix}": program(grammar, function, seed) for seed in range(PROGRAMS)}

    def traces():
        return json.loads(subprocess.check_output([runner[0], ROOT / "tests" / "stubs" / runner[1], *programs]))

    project.write(programs)
    before, found = traces(), project.findings()
    notes = project.run("--fix").err
    after, left = traces(), project.findings()
    for name, text in programs.items():
        fixed = project.read(name)
        assert fixed.count("why") == text.count("why"), fixed
        for old, new in zip(before[name], after[name], strict=True):
            assert {**old, "cap": None} == {**new, "cap": None}, fixed
            is_kept = '"kept"' in json.dumps(old) or is_a_cap(old.get("cap"))
            if is_kept and "maxSteps" not in text:
                assert old == new, fixed
        if fixed != text and "noqa" not in text:
            assert all(is_a_cap(event["cap"]) for event in after[name] if "run" in event), fixed
    assert all(f"{each['path']}:{each['line']}:{each['column']}: {each['code']} not fixed: " in notes for each in left)
    assert len(left) < len(found) * 2 / 3
