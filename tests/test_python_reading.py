"""Python files and notebooks as people save them."""

import codecs
import json

import pytest
from test_python_lowering import shown
from test_python_positions import every_node

from flake8_agentcap import ir
from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.python import PythonFrontEnd

FRONT_END = PythonFrontEnd()
CODE = "if a:\n\té = 'ü'; run(é)\n"


def read(data, path="/sample.py"):
    text, encoding = FRONT_END.decode(data)
    assert text.encode(encoding, "surrogateescape") == data
    return FRONT_END.source(path, text)


def calls(source):
    nodes = [node for node in every_node(FRONT_END.parse(source).top) if isinstance(node, ir.Call)]
    return [(shown(node), *source.locate(node.line), node.column) for node in nodes]


def notebook(*cells, **metadata):
    cells = [
        {"cell_type": "code", "source": each.splitlines(True)} if isinstance(each, str) else each for each in cells
    ]
    return json.dumps({"cells": cells, "metadata": metadata}, indent=1).encode()


@pytest.mark.parametrize(
    ("header", "codec", "line_end"),
    [
        ("#", "utf-8", "\n"),
        ("#!/usr/bin/env python", "utf-8", "\r\n"),
        ("#", "utf-8", "\r"),
        ("\ufeff#", "utf-8", "\r\n"),
        ("\ufeff#", "utf-16-le", "\r\n"),
        ("\ufeff#", "utf-16-be", "\n"),
        ("\ufeff#", "utf-32-le", "\n"),
        ("#", "cp1252", "\r\n"),
        ("# -*- coding: cp1252 -*- €", "cp1252", "\n"),
        ("# vim: set fileencoding=cp850 :", "cp850", "\n"),
        ("# coding: gbk", "gbk", "\n"),
        ("\ufeff# coding: cp1252", "utf-8", "\n"),
        ("# coding: cp1252-dos", "cp1252", "\r"),
        ("# coding: latin-1-dos", "latin-1", "\r\n"),
        ("# a form feed \f and a separator \u2028 end no line", "utf-8", "\n"),
    ],
)
def test_every_way_of_saving_gives_the_same_calls(header, codec, line_end):
    assert calls(read(f"{header}\n{CODE}".replace("\n", line_end).encode(codec))) == [("run(é)", None, 3, 10)]


@pytest.mark.parametrize(
    ("data", "cause", "line"),
    [
        (b"\n# coding: klingon\n", "its coding line", 1),
        (b"# coding: utf-16\n\n", "its coding line", 1),
        (b"# coding: hex\n", "its coding line", 1),
        (codecs.BOM_UTF16_LE + b"a", "not valid utf-16-le", 1),
        (b"a\n\0\x01", "binary data", 2),
    ],
)
def test_what_cannot_be_decoded_says_why(data, cause, line):
    with pytest.raises(Unreadable, match=cause) as caught:
        read(data)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("cell", "line", "column"),
    [
        ("%pip install a\n!ls \\\n  -l\nrun()", 4, 0),
        ("pip install a\nrun?\nrun()", 3, 0),
        ("await run()", 1, 6),
        ("%%time\nrun()", 2, 0),
        ("%time a = run()", 1, 10),
        ("%timeit -n 1 -r1 -qp 3 run()", 1, 23),
        ("%prun -s cumulative -T 'a b.txt' -q run()", 1, 36),
        ("%lprun -f a.b run()", 1, 14),
        ("a = %timeit -o run()", 1, 15),
        ("%time %memit --x run()", 1, 17),
        ("%time for a in b: run()", 1, 18),
        ("%time a = \\\n  run()", 2, 2),
        ("%%timeit -n 1 run()\na", 1, 14),
        ("%%memit\n%debug\n%time !ls\n%time ls -l\n%timeit -n 1\nrun()", 6, 0),
        ("files = !ls\nif a:\n    !rm b\nrun()", 4, 0),
        ("a = (1\n% run())", 2, 2),
        ("a = '''\n!text'''; run()", 2, 10),
        ("a = 1\r\nrun()", 2, 0),
    ],
)
def test_notebook_syntax_leaves_positions_alone(cell, line, column):
    text = {"cell_type": "markdown", "source": "skip()"}
    output = {"cell_type": "code", "source": "", "outputs": [{"text": "skip()"}]}
    source = read(notebook(text, "%%bash\nskip() {", output, cell), "/sample.ipynb")
    assert calls(source) == [("run()", 4, line, column)]


def test_notebooks_with_no_python_in_them():
    assert read(notebook("f(a <- 1)", kernelspec={"language": "R"}), "/sample.ipynb").text == ""
    assert read(b"\n", "/sample.ipynb").text == ""


def test_a_cells_own_language_goes_before_the_kernels():
    cell = {"cell_type": "code", "source": "run()", "metadata": {"vscode": {"languageId": "python"}}}
    assert read(notebook(cell, "f(a <- 1)", kernelspec={"language": "R"}), "/sample.ipynb").text == "run()\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (notebook("run()")[:60], "not valid JSON"),
        (b"<<<<<<< HEAD\n" + notebook("run()"), "not valid JSON"),
        (b"[]", "no list of cells"),
        (b'{"cells": [1]}', "not a JSON object"),
        (notebook({"cell_type": "code", "source": [1]}), "not text"),
        (b'{"a":' * 50_000, "nested too deeply"),
    ],
    ids=range(6),
)
def test_a_torn_notebook_says_what_is_wrong(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data, "/sample.ipynb")


def test_a_syntax_error_is_placed_in_its_cell():
    with pytest.raises(Unreadable) as caught:
        calls(read(notebook("a = 1", "b = 2\nc = = 3"), "/sample.ipynb"))
    assert (caught.value.cell, caught.value.line) == (2, 2)


@pytest.mark.parametrize(
    ("text", "modules"),
    [
        ("import a.b as c, d", {"a", "a.b", "d"}),
        ("from a import (b as c,  # d\n e)", {"a", "a.b", "a.e"}),
        ("from . import a; from ..b import *", {".", ".a", "..b"}),
        ("from a \\\n import b", {"a", "a.b"}),
        ("if x: import a", {"a"}),
        ("importlib.import_module('.b', package='a')", {"a", "a.b"}),
        ("important = imported", set()),
    ],
)
def test_imported_modules(text, modules):
    assert set(FRONT_END.outline(FRONT_END.source("/sample.py", text)).modules) == modules
