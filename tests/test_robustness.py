"""Hostile inputs through the whole command, under a memory cap."""

import json
import random
import resource
import subprocess
import sys

from support import (  # noqa: F401
    PY_CALL,
    PY_IMPORT,
    PY_UNCAPPED,
    TS_IMPORT,
    TS_UNCAPPED,
    notebook,
    project_fixture,
)

MEMORY_CAP = 2 << 30
HANG_SECONDS = 300  # only so that a hang ends


def lines(template, count):
    return "".join(template.format(n=n, next=n + 1) + "\n" for n in range(count))


def py(before="", options="max_turns=None"):
    return f"{PY_IMPORT}{before}\nRunner.run_sync(agent, task, {options})\n"


def ts(before="", options="{}"):
    return f"{TS_IMPORT}{before}\nquery({{ prompt, options: {options} }});\n"


def web(template, call, count=25):
    """Functions that each call all the others."""
    return "".join(
        template.format(n=n, calls=", ".join(call.format(m) for m in range(count) if m != n)) for n in range(count)
    )


# Each makes a file that holds an uncapped call, or is past reading.
HOSTILE = {
    "nested_calls.py": lambda: py("x = " + "f(" * 3_000 + ")" * 3_000),
    "or_terms.py": lambda: py("x = " + " or ".join(["a"] * 20_000)),
    "chained_calls.py": lambda: py("x = a" + ".b()" * 400),
    "elifs.py": lambda: py("if a: pass\n" + lines("elif a == {n}: pass", 500)),
    "bracketed_target.py": lambda: py("(x): int = 1"),
    "brackets.py": lambda: py("x = " + "[" * 50_000 + "]" * 50_000),
    "brackets.ts": lambda: ts("x = " + "[" * 50_000 + "]" * 50_000),
    "bundle.js": lambda: ts("var a=function(b){return b+1};" * 1_000_000),
    "binary.py": lambda: PY_UNCAPPED.encode() + random.Random(0).randbytes(50_000),
    "binary.ts": lambda: TS_UNCAPPED.encode() + random.Random(0).randbytes(50_000),
    "torn.ipynb": lambda: notebook(PY_UNCAPPED)[:-30],
    "spreads.py": lambda: py("o0 = {'max_turns': None}\n" + lines("o{next} = {{**o{n}, **o{n}}}", 60), "**o60"),
    "spreads.ts": lambda: ts("const o0 = {};\n" + lines("const o{next} = {{ ...o{n}, ...o{n} }};", 60), "o60"),
    "lists.ts": lambda: ts(
        "const l0 = [1];\n" + lines("const l{next} = [...l{n}, ...l{n}];", 60), "{ allowedTools: l60 }"
    ),
    "strings.py": lambda: (
        py("s0 = 'ab'\n" + lines("s{next} = s{n} + s{n}", 60), "max_turns=None, **{s60: 1}") + PY_CALL
    ),
    "branches.py": lambda: py("o = {'max_turns': None}\n" + lines("if c{n}: o['k{n}'] = 1", 60), "**o") + PY_CALL,
    "doubling_helpers.py": lambda: (
        py("def f0(): return {}\n" + lines("def f{next}(): return {{**f{n}(), **f{n}()}}", 60), "**f60()") + PY_CALL
    ),
    "mutual_helpers.py": lambda: (
        py(web("def f{n}(o): return pick({calls}) or f0(o)\n", "f{}(o)"), "**f1({})") + PY_CALL
    ),
    "mutual_helpers.ts": lambda: ts(
        web("function f{n}(o) {{ return {{ {calls} }}; }}\n", "...f{}(o)") + "query({ prompt, options: f0({}) });"
    ),
    "mutual_askers.py": lambda: py(
        web("def f{n}(o):\n    Runner.run_sync(a, o, max_turns=o)\n    return {calls}\n", "f{}(o)", count=8)
    ),
    "long_line.py": lambda: py("import openai\nopenai.responses.create(input='" + "while a " * 100_000 + "')"),
    "long_line.ts": lambda: ts("const all = [" + "query, " * 3_000 + "];"),
}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def test_each_hostile_file_gets_findings_or_agc901_and_the_rest_are_reported(project):
    project.write({name: make() for name, make in HOSTILE.items()} | {"a.py": PY_UNCAPPED, "z.ts": TS_UNCAPPED})
    run = project.spawn("--format", "json", "--no-cache", preexec_fn=cap_memory, timeout=HANG_SECONDS)
    assert run.status == 1, run.err
    findings = json.loads(run.out)["findings"]
    codes = {finding["path"]: finding["code"] for finding in findings}
    assert codes.keys() == {*HOSTILE, "a.py", "z.ts"}
    assert (codes["a.py"], codes["z.ts"]) == ("AGC002", "AGC001")
    assert (codes["spreads.py"], codes["spreads.ts"]) == ("AGC002", "AGC001")
    assert not [one for one in findings if "died" in one["message"] or "not enough memory" in one["message"]]


def test_flake8_survives_what_would_crash_libcst(project):
    names = ["bracketed_target.py", "chained_calls.py", "elifs.py", "or_terms.py"]
    project.write({name: HOSTILE[name]() for name in names})
    # pyflakes overflows its own stack on some of these, so flake8 runs with this plugin alone.
    only_this_plugin = (
        "import sys; from flake8.main.cli import main; from flake8.plugins import finder; find = finder.find_plugins; "
        "finder.find_plugins = lambda *given: [one for one in find(*given) if one.entry_point.name not in 'EWFC90']; "
        "sys.exit(main(['--isolated', '--select', 'AGC', '--jobs', '1']))"
    )
    command = [sys.executable, "-c", only_this_plugin]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap_memory, timeout=HANG_SECONDS)
    assert (done.returncode, done.stderr) == (1, "")
    assert [line.removeprefix("./").partition(":")[0] for line in done.stdout.splitlines()] == names
