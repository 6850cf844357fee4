"""A project whose files bear on one another in every way that a cache must know of, and seeded changes to it."""

import os
import random

from support import PY_CALL, PY_IMPORT, TS_IMPORT

_CLIENT = "from openai import OpenAI\nclient = OpenAI()\n"
_REQUEST = "client.chat.completions.create(model=m, messages=messages)"
_LOOP = "while True:\n        reply = {}\n        if not reply.tool_calls:\n            break\n"
_GRAPH = "from langgraph.prebuilt import create_react_agent\ncreate_react_agent(model, tools).invoke({})\n"
_OPTIONS = ["export const options = { maxTurns: Infinity };\n", "export const options = { maxTurns: 5 };\n", None]
_PINS = ["langgraph==0.2.0\n", "langgraph==9.0.0\n", None]


def _query(module):
    return f'{TS_IMPORT}import {{ options }} from "{module}";\nquery({{ prompt, options }});\n'


def _runs_with(imports):
    return f"{PY_IMPORT}{imports}\n{PY_CALL.replace('None', 'TURNS')}\n"


# The contents that each file may have, the first to start with. None is no file.
VERSIONS = {
    "run.py": [_runs_with("from limits import TURNS"), _runs_with("from conf.deep.limits import TURNS")],
    "limits.py": ["TURNS = 5\n", "TURNS = None\n", "TURNS = (\n", "from hub import *\n", None],
    "conf/deep/limits.py": [None, "TURNS = None\n", "TURNS = 7\n"],
    "hub.py": ["TURNS = 9\n", "from takes import *\nTURNS = None\n", None],
    "takes.py": [f"{PY_IMPORT}def ask(turns):\n    {PY_CALL.replace('None', 'turns')}\n"],
    "caller.py": [None, "from takes import ask\nask(None)\n", "from hub import ask\nask(3)\n", "# ask\n"],
    "llm.py": [
        f"{_CLIENT}class Llm:\n    def think(self, messages):\n        return {_REQUEST}\n",
        "class Llm:\n    def think(self, messages):\n        return messages\n",
        None,
    ],
    "loop.py": [f"def main(llm):\n    {_LOOP.format('llm.think(history)')}", "def main(llm):\n    pass\n"],
    "kit.py": ["go = print\n", "from claude_agent_sdk import query as go\n", None],
    "uses_kit.py": ["from kit import go\ngo(prompt=prompt)\n"],
    "tests/test_kit.py": ["from kit import go\ngo(prompt=prompt)\n", _runs_with("from limits import TURNS"), None],
    "tests/test_loop.py": [f"from llm import Llm\ndef test_it():\n    {_LOOP.format('Llm().think(history)')}"],
    "graph.py": [_GRAPH],
    "requirements.txt": ["-r dist/base.txt\n", "-r local/base.txt\n", "-r linked/base.txt\n"],
    **{f"{folder}/base.txt": _PINS for folder in ("dist", "local", "../outside")},
    **{f"from_{name}.ts": [_query(f"./{name}/options")] for name in ("dist", "local", "linked", "lib")},
    **{f"{folder}/options.ts": _OPTIONS for folder in ("dist", "local", "../outside", "lib")},
    "lib/options/index.ts": [None, *_OPTIONS[:2]],
    "from_alias.ts": [_query("./alias")],
    "from_data.ts": [_query("./data.json")],
    "data.json": [None, '{"options": {"maxTurns": 4}}', '{"options": {}}'],
    ".gitignore": ["local\n", "local\ncaller.py\n", "local\nlib\nllm.py\n", ""],
}


def random_edits(project, seed, rounds):
    """Yields the names of the files that have changed, after the first writing and after each round."""
    chance = random.Random(seed)
    project.write({name: versions[0] for name, versions in VERSIONS.items() if versions[0] is not None})
    os.symlink("../outside", "linked")
    os.symlink("../outside/options.ts", "alias.ts")
    yield []
    changing = [name for name, versions in VERSIONS.items() if len(versions) > 1]
    # A change to anything else drops every result, and so would hide what was kept in error.
    weights = [4 if name.endswith(".py") else 1 for name in changing]
    for _ in range(rounds):
        names = chance.choices(changing, weights, k=chance.choice((1, 1, 2)))
        for name in names:
            if (content := chance.choice(VERSIONS[name])) is not None:
                project.write({name: content})
            elif os.path.exists(name):
                os.remove(name)
        yield names
