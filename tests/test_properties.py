"""Seeded rewrites that keep a program's meaning must keep its verdicts, and a fixed program must parse and be clean."""

import ast
import random
import re
from collections import Counter
from typing import NamedTuple

import pytest
from support import CASES, case_projects, files_of

from js_bridge import JavaScriptFrontEnd


class Language(NamedTuple):
    suffix: str
    header: str
    function: str
    variable: str
    helper: str
    comment: str
    calls: dict  # a call with OPTIONS: each way to write them, and the code that it earns


PYTHON = Language(
    ".py",
    "from agents import Runner\nfrom claude_agent_sdk import ClaudeAgentOptions, query\n"
    "from langchain.agents import create_agent\nimport sys\n",
    "def {name}(my_agent, my_text):\n    {setup}\n    return {call}\n",
    "{name} = {value}",
    "def {name}():\n    return {value}\n",
    '# max_turns=5 ) " é',
    {
        "Runner.run_sync(my_agent, my_text, **OPTIONS)": {
            '{"max_turns": 12}': None,
            '{"context": 1}': None,
            '{"max_turns": None}': "AGC002",
            "dict(max_turns=sys.maxsize)": "AGC004",
        },
        "query(prompt=my_text, options=OPTIONS)": {
            "ClaudeAgentOptions(max_budget_usd=2.5)": None,
            'ClaudeAgentOptions(model="haiku")': "AGC001",
            "ClaudeAgentOptions(max_turns=0)": "AGC002",
        },
        "create_agent(my_agent, [print]).invoke(my_text, OPTIONS)": {
            '{"recursion_limit": 40}': None,
            '{"tags": ["nightly"]}': "AGC001",
            '{"configurable": {"recursion_limit": 40}}': "AGC003",
            '{"recursion_limit": 10**6}': "AGC004",
        },
    },
)
TYPESCRIPT = Language(
    ".ts",
    'import { query } from "@anthropic-ai/claude-agent-sdk";\nimport { run } from "@openai/agents";\n'
    'import { generateText, hasToolCall, stepCountIs } from "ai";\n',
    "export function {name}(my_agent, my_text) {{\n  {setup}\n  return {call};\n}}\n",
    "const {name} = {value};",
    "function {name}() {{\n  return {value};\n}}\n",
    '// maxTurns: 5 ) " é',
    {
        "query({ prompt: my_text, options: OPTIONS })": {
            "{ maxTurns: 12 }": None,
            "{ maxTurns: 0, maxBudgetUsd: 2 }": None,
            '{ model: "haiku" }': "AGC001",
            "{ maxTurns: 0 }": "AGC002",
            "{ max_turns: 12 }": "AGC003",
        },
        "run(my_agent, my_text, OPTIONS)": {
            "{ stream: true }": None,
            "{ maxTurns: Infinity }": "AGC002",
            "{ maxTurns: Number.MAX_SAFE_INTEGER }": "AGC004",
        },
        "generateText({ model: my_agent, tools, prompt: my_text, ...OPTIONS })": {
            "{ stopWhen: stepCountIs(8) }": None,
            '{ stopWhen: hasToolCall("done") }': "AGC002",
            "{ stopWhen: stepCountIs(1e6) }": "AGC004",
        },
    },
)
NAMES = ["config", "options", "agent", "signal", "max_turns", "größe", "_", "self_", "kwargs", "timeout"]
READS_COMMENTS = {"bad-suppression", "unreadable-file"}


def _program(language, chance):
    """Every call once, each written in a way picked by chance; and the codes that they earn."""
    parts, codes = [], []
    rows = [(call, *choice) for call, choices in language.calls.items() for choice in choices.items()]
    for number, (call, options, code) in enumerate(rows):
        setup = ""
        for move in chance.sample(["helper", "constant"], chance.randrange(3)):
            name, template = f"{move}_{number}", language.helper if move == "helper" else language.variable
            # A module's constant is evaluated where it stands, so it must not call a helper that is defined later.
            if move == "helper" or "helper_" not in options:
                parts.append(template.format(name=name, value=options) + "\n")
                options = f"{name}()" if move == "helper" else name
        if chance.random() < 0.5:
            setup, options = language.variable.format(name="my_options", value=options), "my_options"
        function = language.function.format(name=f"job_{number}", setup=setup, call=call.replace("OPTIONS", options))
        for old, new in zip(("my_agent", "my_text", "my_options"), chance.sample(NAMES, 3), strict=True):
            function = function.replace(old, new)
        parts.append(function)
        codes += [code] if code else []
    chance.shuffle(parts)
    breaks = ["", "", " ", "\n      ", f"  {language.comment}\n\t"]
    body = re.sub(r"\((?!\))|, ", lambda mark: mark[0] + chance.choice(breaks), "\n".join(parts))
    return (language.header + body).replace("\n", chance.choice(["\n", "\r\n"])), sorted(codes)


def _parses(name, text):
    if name.endswith(".py"):
        return bool(ast.parse(text).body)
    front_end = JavaScriptFrontEnd()
    return not front_end.parse(front_end.source(f"/{name}", text)).damaged


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("language", [PYTHON, TYPESCRIPT], ids=["python", "typescript"])
def test_generated_programs_keep_their_verdicts_and_are_fixed(project, language, seed):
    name = f"jobs{language.suffix}"
    text, codes = _program(language, random.Random(seed))
    project.write({name: text})
    assert sorted(finding["code"] for finding in project.findings("--strict")) == codes, text

    notes = project.run("--fix").err
    fixed = project.read(name)
    # A fix is left only where the options come from a helper, which it must neither call twice nor copy from.
    left = len(project.findings())
    assert left == notes.count("not fixed: ") <= min(len(set(re.findall(r"helper_\d+", text))), len(codes) - 1), (
        notes + fixed
    )
    assert _parses(name, fixed)
    assert fixed.count(language.comment) == text.count(language.comment)


def _rewritten_python(text, chance):
    """Without comments, in another layout, with locals renamed and each run of plain functions shuffled."""
    tree = ast.parse(text)
    functions = (ast.FunctionDef, ast.AsyncFunctionDef)
    for function in (node for node in tree.body if isinstance(node, functions)):
        nodes = list(ast.walk(function))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        kept = {node.arg for node in nodes if isinstance(node, ast.arg)}
        kept |= {name for node in nodes if isinstance(node, ast.Global | ast.Nonlocal) for name in node.names}
        local = sorted({node.id for node in names if isinstance(node.ctx, ast.Store)} - kept)
        for node in (node for node in names if node.id in local):
            node.id = f"v{local.index(node.id)}"
    start = 0
    for end, node in enumerate([*tree.body, None]):
        if not isinstance(node, functions) or node.decorator_list:
            tree.body[start:end] = chance.sample(tree.body[start:end], end - start)
            start = end + 1
    return ast.unparse(tree)


def _rewritten_javascript(text, chance):
    """With other indents, more comments and more line breaks."""
    text = re.sub(r"(?m)^ +", lambda _: chance.choice(["", "\t", " /* maxTurns: 5 */ "]), text)
    return re.sub(r"\(\{ ", lambda _: chance.choice(["({", "(\n{ // }\n"]), text)


def _with_comments(text, chance):
    """Above the statements of the top level."""
    return re.sub(r"(?m)^(?=(?:def|class|async) |\w+ = )", lambda _: chance.choice(["", "# === Section ===\n"]), text)


@pytest.mark.parametrize("group", sorted({path.name for path in CASES.glob("[!.]*/")} - READS_COMMENTS))
def test_the_cases_keep_their_findings_when_rewritten(project, group):
    def findings():
        return Counter((one["path"], one["code"], one["verdict"]) for one in project.findings("--jobs", "1"))

    folders = [folder for folder in case_projects() if CASES / group in (folder, folder.parent)]
    files, chance = {}, random.Random(0)
    for folder in folders:
        files |= {f"{folder.name}/{name}": text for name, text in {".git/HEAD": "", **files_of(folder)}.items()}
    project.write(files)
    before = findings()
    for name, text in files.items():
        if name.endswith(".py") and "# /// script" not in text:
            project.write({name: _with_comments(_rewritten_python(text, chance), chance)})
        elif name.endswith((".ts", ".tsx", ".js", ".mjs")):
            project.write({name: _rewritten_javascript(text, chance)})
    after = findings()
    assert before
    assert (before - after, after - before) == ({}, {})


def test_the_cases_are_fixed_once_and_for_all(project):
    files = files_of(CASES / "removed-cap")
    project.write(files)
    before = len(project.findings())
    project.run("--fix", "--jobs", "1")
    fixed = {name: project.read(name) for name in files}
    assert all(_parses(name, text) for name, text in fixed.items())
    assert len(project.findings()) <= 0.15 * before
    assert project.run("--diff", "--jobs", "1").out == ""
