"""The cursor's positions, checked against those of `ast`."""

import ast
import asyncio.tasks
import dataclasses
import inspect
import warnings

import pytest

from flake8_agentcap import ir
from flake8_agentcap.python import PythonFrontEnd

FRONT_END = PythonFrontEnd()
AWKWARD = r'''
# f(x) for while def
import os.path as p, sys  # import as
from . import (a,  # a(
    b as c)
@decorate("#", 'f(')  # f(
async def f(a, /, f=f(), *b: g(), n=(), **k) -> h():  # f(
    @inner(1)
    def one(): return f(); f()
    async with (f() as f, g() as (n, i)):
        async for n in (i for i in n() if i() async for o in r()):
            await (n)(a)(b) . c(  # c(
                "é😀", c())["k"](*a(), **k())
    x = f"{f():#x} # {g()!r:>{w()}} {{f(}} { {1: f()}[1:]:s} {f()=}" 'f(' rf"\{f()}"
    while not n() in i() is not s():
        assert a(), b()
    else:
        del d()[e()], l().l
    try: raise r() from f()
    except* (E(), F) as e: e()
    match m():
        case A(a, b=[_, *c], d={"k": 1 | -2, **e}) as f if g(): h()
        case (None | "s"): (()+())()
        case _: lambda l=l(): l()
    return 1if f()else.5 + \
        g(0x1f, 1e3, 1j, ..., b"#")
class C(B(), *s(), metaclass=M):
	(x): int = x()
	table[key()] = value()
	def m(self):
		"""m()"""
		yield from m()
def last():
    last()'''


def every_node(function):
    for node in ir.walk(*function.lower().statements):
        yield node
        annotations = [getattr(node, "annotation", None), getattr(node, "returns", None)]
        annotations += [parameter.annotation for parameter in getattr(node, "parameters", ())]
        for part in ir.walk(*filter(None, annotations)):
            yield part
            if isinstance(part, ir.Function):
                yield from every_node(part)
        if isinstance(node, ir.Function):
            yield from every_node(node)


def misplaced(text):
    """The calls, loops and definitions of `ast` that the front end lacks, and its names that stand elsewhere."""
    source = FRONT_END.source("/sample.py", text)
    nodes = list(every_node(FRONT_END.parse(source).top))
    found = {(type(node), node.line, node.column) for node in nodes}
    lines = source.text.split("\n")
    wrong = [expected for expected in expected_places(source.text, lines) if expected not in found]
    for node in nodes:
        if isinstance(node, ir.Name) and node.id != "AssertionError" and not node.id.startswith(("#", "match#")):
            there = lines[node.line - 1][node.column :]
            if not there.startswith((node.id.partition("#")[0], '"', "'")):
                wrong.append(node)
    return wrong


def expected_places(text, lines):
    def column(line, offset):
        return len(lines[line - 1].encode()[:offset].decode())

    with warnings.catch_warnings(action="ignore"):
        stack = [ast.parse(text)]
    while stack:
        node = stack.pop()
        if isinstance(node, ast.ClassDef):
            node.keywords = []  # the IR has no place for them
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "super":
            continue  # a plain name in the IR
        if not isinstance(node, ast.JoinedStr):  # whose positions are unreliable before Python 3.12
            stack += ast.iter_child_nodes(node)
        if isinstance(node, ast.Call) and isinstance(callee := node.func, ast.Name | ast.Attribute):
            name = callee.id if isinstance(callee, ast.Name) else callee.attr
            if name not in {"import_module", "__import__"}:
                kind = ir.Record if ast.unparse(callee) == "dict" and not node.args else ir.Call
                yield kind, callee.end_lineno, column(callee.end_lineno, callee.end_col_offset) - len(name)
        elif isinstance(node, ast.For | ast.AsyncFor | ast.While):
            start = column(node.lineno, node.col_offset)
            yield ir.Loop, node.lineno, lines[node.lineno - 1].index("while" if hasattr(node, "test") else "for", start)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            kind, keyword = (ir.Class, "class") if isinstance(node, ast.ClassDef) else (ir.Function, "def")
            line = lines[node.lineno - 1]
            yield kind, node.lineno, line.find(node.name, line.index(keyword) + len(keyword))
        elif isinstance(node, ast.Dict | ast.Lambda):
            kind = ir.Record if isinstance(node, ast.Dict) else ir.Function
            yield kind, node.lineno, column(node.lineno, node.col_offset)


@pytest.mark.parametrize("module", [asyncio.tasks, dataclasses])
def test_positions_in_the_standard_library(module):
    assert misplaced(inspect.getsource(module)) == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_positions_in_awkward_code(line_end):
    assert misplaced(AWKWARD.replace("\n", line_end)) == []


def test_calls_in_f_strings_and_without_a_name():
    module = FRONT_END.parse(FRONT_END.source("/sample.py", 'f"f(#{f():#x}{{{g()!r}"\n(()+())()\nx["k"] (1)\n'))
    calls = [(node.line, node.column) for node in every_node(module.top) if isinstance(node, ir.Call)]
    assert calls == [(1, 6), (1, 16), (2, 7), (3, 7)]
