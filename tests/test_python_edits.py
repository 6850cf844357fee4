"""Setting and removing options in Python. In each sample, `§` marks the node that the edits start from."""

import ast
import json

import pytest

from flake8_agentcap.frontend import Uneditable
from flake8_agentcap.python import PythonFrontEnd
from flake8_agentcap.verdict import OptionEdit, Step, Symbol

FRONT_END = PythonFrontEnd()
TURNS = (Step("turns"),)
SECOND = (Step("turns", 1),)
CONFIG = (Step("config", 1), Step("limit"))
OPTIONS = (Step("options", wrapper=Symbol("sdk", "Options")), Step("turns"))
MODEL = (Step("options", wrapper=Symbol("sdk", "Options"), copier="model_copy"), Step("turns"))
AFTER = Symbol("sdk.stop", "after")


def put(steps, **extra):
    return {"steps": steps, "value": "50", **extra}


def drop(steps):
    return {"steps": steps, "value": None}


def applied(text, edits):
    starts = [0, *(index + 1 for index, character in enumerate(text) if character == "\n")]
    for start, end, new in reversed(edits):
        text = text[: starts[start[0] - 1] + start[1]] + new + text[starts[end[0] - 1] + end[1] :]
    return text


def edited(marked, *edits, kind="call", front_end=FRONT_END, path="/sample.py"):
    before, after = marked.split("§")
    line, column = before.count("\n") + 1, len(before) - before.rfind("\n") - 1
    source = front_end.source(path, before + after)
    return applied(before + after, front_end.edit(source, [OptionEdit(kind, line, column, **each) for each in edits]))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("§run()", "run(turns=50)"),
        ("§run(a)", "run(a, turns=50)"),
        ("§run(a,)", "run(a, turns=50,)"),
        ("(§run((a)))", "(run((a), turns=50))"),
        ("x.y().§run(a).z()", "x.y().run(a, turns=50).z()"),
        ("make()§(a)", "make()(a, turns=50)"),
        ("§run(*rest)", "run(*rest, turns=50)"),
        ("§run(x for x in y)", "run((x for x in y), turns=50)"),
        ("§run(turns=None)", "run(turns=50)"),
        ("§run(turns = (10**9), b=1)  # note", "run(turns = 50, b=1)  # note"),
        ("§run(turns=(  # why\n    '#'\n))", "run(turns=(  # why\n    50\n))"),
        ("§run(turns=50)", "run(turns=50)"),
        ("é = '😀'; §run('ü')", "é = '😀'; run('ü', turns=50)"),
        ("§run(\n    a,\n    b,  # why\n)", "run(\n    a,\n    b,  # why\n    turns=50,\n)"),
        ("§run(\n\ta,\n\tb  # why, really\n)", "run(\n\ta,\n\tb,  # why, really\n\tturns=50\n)"),
        ("§run(\n    a, b\n)", "run(\n    a, b, turns=50\n)"),
        ("§run(a,\n    b)", "run(a,\n    b,\n    turns=50)"),
        ("§run(a, [\n    1,\n])", "run(a, [\n    1,\n], turns=50)"),
        ("§run(  # none\n)", "run(  # none\n    turns=50,\n)"),
        ("def f():\n    g()\ndef h():\n    §run()\n", "def f():\n    g()\ndef h():\n    run(turns=50)\n"),
        ("class C:\n    f = lambda s: §run()", "class C:\n    f = lambda s: run(turns=50)"),
        ('f"{§run()}"', 'f"{run(turns=50)}"'),
        ("§run(a, **kwargs)", 'run(a, **{**kwargs, "turns": 50})'),
        ("§run(**a or b)", 'run(**{**(a or b), "turns": 50})'),
        ("§run(**a, **b)", 'run(**{**a, **b, "turns": 50})'),
        ("§run(turns=None, **kwargs)", "run(turns=50, **kwargs)"),
        ("§run(**{'turns': None})", "run(**{'turns': 50})"),
        ("§run(**dict(a=1))", "run(**dict(a=1, turns=50))"),
        ("§run(**({'a': 1} if b else {}))", "run(**({'a': 1} if b else {}), turns=50)"),
    ],
)
def test_setting_a_keyword(before, after):
    assert edited(before, put(TURNS)) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("§run(a)", 'run(a, config={"limit": 50})'),
        ("§run('a')", "run('a', config={'limit': 50})"),
        ('f"{§run(a)}"', """f"{run(a, config={'limit': 50})}\""""),
        ("§run(a, None)", 'run(a, {"limit": 50})'),
        ("§run(a, {})", 'run(a, {"limit": 50})'),
        ("§run(a, {'k': 1})", "run(a, {'k': 1, 'limit': 50})"),
        ('§run(a, config={"limit": 0})', 'run(a, config={"limit": 50})'),
        ('§run(a, {"limit": 0, **more})', 'run(a, {**more, "limit": 50})'),
        ("§run(a, dict(k=1))", "run(a, dict(k=1, limit=50))"),
        ("§run(a, Config(k=1))", "run(a, Config(k=1, limit=50))"),
        ("§run(a, make(k=1))", 'run(a, {**(make(k=1) or {}), "limit": 50})'),
        ("§run(a, c)", 'run(a, {**(c or {}), "limit": 50})'),
        ("§run(a, b if c else d)", 'run(a, {**((b if c else d) or {}), "limit": 50})'),
        ("§run(a, **kw)", 'run(a, **{**kw, "config": {**(kw.get("config") or {}), "limit": 50}})'),
    ],
)
def test_setting_a_key(before, after):
    assert edited(before, put(CONFIG)) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("from sdk import run\n§run()", "from sdk import Options, run\nrun(options=Options(turns=50))"),
        ("from sdk import Options as O\n§run()", "from sdk import Options as O\nrun(options=O(turns=50))"),
        ("from sdk.types import Options\n§run()", "from sdk.types import Options\nrun(options=Options(turns=50))"),
        ("import sdk as s\ns.§run(options=None)", "import sdk as s\ns.run(options=s.Options(turns=50))"),
        ("§run(options=sdk.Options(a=1))", "run(options=sdk.Options(a=1, turns=50))"),
        ("from sdk import Options as O\n§run(options=O())", "from sdk import Options as O\nrun(options=O(turns=50))"),
        (
            "from sdk import (\n    A as a,  # one\n    run,\n)\n§run()",
            "from sdk import (\n    A as a,  # one\n    Options,\n    run,\n)\nrun(options=Options(turns=50))",
        ),
        (
            "from sdk import (\n    Agent,\n    run,\n)\n§run()",
            "from sdk import (\n    Agent,\n    Options,\n    run,\n)\nrun(options=Options(turns=50))",
        ),
        (
            "from sdk import run\nclass Options: ...\n§run()",
            "from sdk import Options as Options_, run\nclass Options: ...\nrun(options=Options_(turns=50))",
        ),
        (
            "def f():\n    from sdk import run\n    §run()",
            "def f():\n    from sdk import Options, run\n    run(options=Options(turns=50))",
        ),
        (
            '"""Doc."""\nimport sys\nfrom sdk import Options\no = Options()\n§run(options=o)',
            '"""Doc."""\nimport dataclasses\nimport sys\nfrom sdk import Options\no = Options()\n'
            "run(options=dataclasses.replace(o or Options(), turns=50))",
        ),
        (
            "from dataclasses import replace\nimport sdk\nf = lambda o: §run(options=o)",
            "from dataclasses import replace\nimport sdk\n"
            "f = lambda o: run(options=replace(o or sdk.Options(), turns=50))",
        ),
        (
            "from dataclasses import replace\n§run(options=replace(o, turns=None))",
            "from dataclasses import replace\nrun(options=replace(o, turns=50))",
        ),
    ],
)
def test_setting_through_a_wrapper(before, after):
    assert edited(before, put(OPTIONS)) == after


def test_a_model_is_copied_by_its_own_method():
    expected = 'import sdk\nrun(options=(self.o or sdk.Options()).model_copy(update={"turns": 50}))'
    assert edited("import sdk\n§run(options=self.o)", put(MODEL)) == expected


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "from sdk.stop import after\n\n"),
        ("#!/bin/python\n# coding: utf-8\n", "#!/bin/python\n# coding: utf-8\nfrom sdk.stop import after\n\n"),
        ('"""Doc."""\n', '"""Doc."""\n\nfrom sdk.stop import after\n'),
        ("from __future__ import annotations\n", "from __future__ import annotations\n\nfrom sdk.stop import after\n"),
        ("import os  # note\nx = 1\n", "import os  # note\n\nfrom sdk.stop import after\nx = 1\n"),
        ("import sdk\nfrom sdk.z import z\n", "import sdk\nfrom sdk.stop import after\nfrom sdk.z import z\n"),
        (
            "from sdk import a\nfrom sdk.b import b\nfrom z import z\n",
            "from sdk import a\nfrom sdk.b import b\nfrom sdk.stop import after\nfrom z import z\n",
        ),
        (
            "import os\n\n# why\nfrom sdk.z import z\n",
            "import os\n\nfrom sdk.stop import after\n# why\nfrom sdk.z import z\n",
        ),
        ("import os\n\nfrom . import a\n", "import os\n\nfrom sdk.stop import after\n\nfrom . import a\n"),
        ("import os; ", "import os; from sdk.stop import after; "),
        (
            "try:\n    from sdk import run\nexcept ImportError:\n    run = None\n",
            "try:\n    from sdk import run\n    from sdk.stop import after\nexcept ImportError:\n    run = None\n",
        ),
        (
            "import os\nif TYPE_CHECKING:\n    import sdk.stop as s\n",
            "import os\n\nfrom sdk.stop import after\nif TYPE_CHECKING:\n    import sdk.stop as s\n",
        ),
    ],
)
def test_where_a_new_import_goes(before, after):
    assert edited(f"{before}§run()\n", put(TURNS, helper=AFTER)) == f"{after}run(turns=after(50))\n"


@pytest.mark.parametrize(
    "marked",
    [
        "import asyncio\n§import os\nfrom abc import ABC\n\nimport sdk\n",
        "§from abc import ABC\n\nimport sdk\n",
        '"""Doc."""\n\nfrom __future__ import annotations\n\n§\nimport sdk\n',
        "# Licence\n§\nimport sdk\n",
    ],
)
def test_a_standard_import_goes_where_isort_puts_it(marked):
    before = marked.replace("§\n", "").replace("§", "")
    steps = (OPTIONS[0]._replace(may_be_none=False), OPTIONS[1])
    after = marked.replace("§", "import dataclasses\n") + "run(options=dataclasses.replace(o, turns=50))\n"
    assert edited(f"{before}§run(options=o)\n", put(steps)) == after


def test_a_function_can_use_an_import_further_down_only_if_it_has_run():
    result = edited("def f():\n    §run()\nf()\nfrom sdk.stop import after\n", put(TURNS, helper=AFTER))
    assert result.startswith("from sdk.stop import after as after_\n")


@pytest.mark.parametrize(
    ("before", "joins", "after"),
    [
        ("§run()", "item", "run(turns=50)"),
        ("§run(turns=None)", "item", "run(turns=50)"),
        ("§run(turns=Word('x'))", "item", "run(turns=[Word('x'), 50])"),
        ("§run(turns=[*a, b])", "list", "run(turns=[*a, b, 50])"),
        ("§run(turns=a or b)", "list", "run(turns=[*(a or b), 50])"),
    ],
)
def test_joining(before, joins, after):
    assert edited(before, put(TURNS, joins=joins)) == after


@pytest.mark.parametrize(
    ("before", "steps", "after"),
    [
        ("§run(turns=1)", TURNS, "run()"),
        ("§run(a)", TURNS, "run(a)"),
        ("§run(a, turns=1)", TURNS, "run(a)"),
        ("§run(turns=1, b=2)", TURNS, "run(b=2)"),
        ("§run(a, 1)", SECOND, "run(a)"),
        ("§run(\n    a,\n    turns=1,\n)", TURNS, "run(\n    a,\n)"),
        ("§run(\n    a,  # one\n    turns=1\n)", TURNS, "run(\n    a  # one\n)"),
        ("§run(\n    turns=1,  # keep\n    b=2,\n)", TURNS, "run(\n    # keep\n    b=2,\n)"),
        ("§run(a, {'limit': 1})", CONFIG, "run(a)"),
        ("§run(a, {'limit': 1}, c)", CONFIG, "run(a, {}, c)"),
        ("§run(a, {'limit': 1, 'limit': 2, 'k': 3})", CONFIG, "run(a, {'k': 3})"),
        ("§run(a, {\n    # keep\n    'limit': 1,\n})", CONFIG, "run(a, {\n    # keep\n})"),
        ("§run(options=Options(turns=1), b=2)", OPTIONS, "run(b=2)"),
    ],
)
def test_removing(before, steps, after):
    assert edited(before, drop(steps)) == after


def test_a_renamed_option_keeps_its_place_and_comment():
    result = edited("§run(\n    steps=50,  # why\n    b=2,\n)", drop((Step("steps"),)), put(TURNS))
    assert result == "run(\n    turns=50,  # why\n    b=2,\n)"


def test_moving_an_option_between_levels():
    assert edited("§run(a, limit=50)", drop((Step("limit"),)), put(CONFIG)) == 'run(a, config={"limit": 50})'
    assert edited("§run(a, {'limit': 50})", drop(CONFIG), put(TURNS)) == "run(a, turns=50)"


def test_edits_that_start_from_different_nodes():
    text = "agent = Agent(limit=5)\nagent.run(x)\n"
    edits = [OptionEdit("call", 1, 8, (Step("limit"),), None), OptionEdit("call", 2, 6, OPTIONS, "5")]
    result = applied(text, FRONT_END.edit(FRONT_END.source("/sample.py", text), edits))
    assert result == "from sdk import Options\n\nagent = Agent()\nagent.run(x, options=Options(turns=5))\n"


@pytest.mark.parametrize(
    ("kind", "before", "edit", "after"),
    [
        ("record", "c = §{'turns': None}", put(TURNS), "c = {'turns': 50}"),
        ("record", "c = §{'turns': None}", drop(TURNS), "c = {}"),
        ("record", "§{**b}", put(CONFIG), '{**b, "config": {**(b.get("config") or {}), "limit": 50}}'),
        ("assign", "§N: int = 10**9  # big", put(()), "N: int = 50  # big"),
        ("assign", "o.§turns = None", put(()), "o.turns = 50"),
        ("assign", "o[§'turns'] = 1,", put(()), "o['turns'] = 50"),
    ],
)
def test_records_and_assignments(kind, before, edit, after):
    assert edited(before, edit, kind=kind) == after


@pytest.mark.parametrize(
    ("kind", "before", "edit", "reason"),
    [
        ("call", "§run(*rest)", put(SECOND), "positions are not known"),
        ("call", "§run(**a, b=1, **c)", put(TURNS), "more than one"),
        ("call", "§run(a, **load())", put(CONFIG), "run twice"),
        ("call", "§run(a, 'text')", put(CONFIG), "cannot hold"),
        ("call", "§run(turns=given)", put(TURNS, joins="either"), "a list on some paths only"),
        ("call", "§run(turns=10  # why\n ** 9)", put(TURNS), "comment"),
        ("call", "§run(turns=  # why\n 1)", drop(TURNS), "comment"),
        ("call", "§run(**kwargs)", put(TURNS, joins="item"), "would be lost"),
        ("call", "§run(a, config)", drop(CONFIG), "not written here"),
        ("call", "§run(**kwargs)", drop(TURNS), "not written here"),
        ("call", "§run(a, 1, c)", drop(SECOND), "would move"),
        ("call", "§run()", {"steps": TURNS, "value": "1 +"}, "would not parse"),
        ("call", "§name", put(TURNS), "no longer there"),
        ("call", "§run(", put(TURNS), "invalid syntax"),
        ("assign", "§a = b = None", put(()), "several targets"),
        ("assign", "a = §b = None", put(()), "several targets"),
        ("assign", "§a += 1", put(()), "not a plain assignment"),
    ],
)
def test_what_is_not_safe_is_refused(kind, before, edit, reason):
    with pytest.raises(Uneditable, match=reason):
        edited(before, edit, kind=kind)


def test_syntax_newer_than_the_interpreter_can_be_edited():
    assert edited("def f[T](a: T):\n    §run(a)\n", put(TURNS)) == "def f[T](a: T):\n    run(a, turns=50)\n"


def test_a_notebook_is_edited_around_its_magics():
    cells = ["%pip install sdk\nimport os", "!ls\nawait run(a)"]
    text = json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})
    source = FRONT_END.source("/sample.ipynb", text)
    edits = FRONT_END.edit(source, [OptionEdit("call", 4, 6, OPTIONS, "50")])
    assert [source.locate(edit.start[0]) for edit in edits] == [(1, 2), (2, 2)]
    assert ast.unparse(ast.parse(applied(source.text, edits))).splitlines() == [
        "import os",
        "from sdk import Options",
        "await run(a, options=Options(turns=50))",
    ]
