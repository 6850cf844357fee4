"""Python as the IR. `shown` writes a node as a short expression, so that a case fits on a line."""

import subprocess
import sys

import pytest

from flake8_agentcap import ir
from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.python import PythonFrontEnd, parser

FRONT_END = PythonFrontEnd()


def shown(node):
    match node:
        case list():
            return ", ".join(map(shown, node))
        case None:
            return "-"
        case ir.Literal():
            return "undefined" if node.value is ir.UNDEFINED else repr(node.value)
        case ir.Name():
            return node.id.rstrip("0123456789") if node.id.find("#") > 0 else node.id
        case ir.Import():
            return f"<{node.module}>" if node.name is None else f"<{node.module}:{node.name}>"
        case ir.Member():
            return f"{shown(node.owner)}.{node.name}" if node.key is None else f"{shown(node.owner)}[{shown(node.key)}]"
        case ir.Item():
            key = f"[{shown(node.key)}]" if node.key else node.name
            return f"{key}: {shown(node.value)}" if key else node.spread + shown(node.value)
        case ir.Call():
            return f"{shown(node.callee)}({shown(node.items)})"
        case ir.Record():
            return f"{{{shown(node.items)}}}"
        case ir.ListOf():
            return f"[{shown(node.items)}]"
        case ir.Operation():
            return f"({node.operator} {' '.join(map(shown, node.operands))})"
        case ir.Assign():
            return f"{shown(node.target)} {node.operator}= {shown(node.value)}"
        case ir.If():
            return f"If({shown(node.test)}; {shown(node.body)}; {shown(node.otherwise)})"
        case ir.Jump():
            return f"{'continue' if node.repeats else 'break'} {type(node.target).__name__}@{node.target.column}"
        case ir.Function():
            parameters = ", ".join(each.spread + each.name for each in node.parameters)
            receiver = f"{node.receiver}." if node.receiver else ""
            return f"{node.kind} {receiver}{node.name}({parameters}) {{{shown(node.lower().statements)}}}"
    damaged = "!" if getattr(node, "damaged", False) else ""
    return f"{type(node).__name__}{damaged}({shown(list(node.children()))})"


def parsed(text):
    return FRONT_END.parse(FRONT_END.source("/sample.py", text))


def statements(text):
    return parsed(text).top.lower().statements


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("import a.b, c.d as e", "a = <a>, e = <c.d>"),
        ("from ..a import b as c, d", "c = <..a:b>, d = <..a:d>"),
        ("importlib.import_module('.b', 'a').c", "<a.b>.c"),
        ("from importlib import import_module as load\nload(name='a')", "load = <importlib:import_module>, <a>"),
        ("importlib.import_module('.b', __package__), __import__('a.b')", "[<.b>, <a>]"),
        ("loader.import_module('a')", "loader.import_module('a')"),
        ("dict(a=1, **b), dict(a, b=1)", "[{a: 1, **b}, dict(a, b: 1)]"),
        ("dict = a\ndef f():\n  dict(b=1)", "dict = a, f = function f() {dict(b: 1)}"),
        ("def f():\n  dict(b=1)\ndict = a", "f = function f() {dict(b: 1)}, dict = a"),
        ("lambda dict: dict(b=1)", "function (dict) {Return(dict(b: 1))}"),
        ("class A:\n def dict(self):\n  dict(b=1)", "A = Class(dict = method self.dict() {{b: 1}})"),
        ("float('inf'), float('Infinity'), float('-inf')", "[inf, inf, float('-inf')]"),
        ("{k: v for k, v in a.items() if v is not None}", "(drop none a)"),
        ("{k: v for k, v in a.items() if v}", "(drop false a)"),
        ("{k: v for k, v in a.items() if k in b}", "(drop some a (in k# b))"),
        ("{v: k for k, v in a.items() if v}", "Loop(a.items(), [k#, v#], If(v#; {[v#]: k#}; ))"),
        ("f(a, *b, c=1, **d)", "f(a, *b, c: 1, **d)"),
        ("{'a': 1, b: 2, **c}", "{a: 1, [b]: 2, **c}"),
        ("a['b'][c][1:]", "a.b[c][(slice 1 None None)]"),
        ("A[b, c]", "A[[b, c]]"),
        ("(1, *a), {2}", "[[1, *a], [2]]"),
        ("0x10, 1_000, 1e3, True, None, 'a' \"\\n\", r'\\n'", r"[16, 1000, 1000.0, True, None, 'a\n', '\\n']"),
        ("f'a{b}' 'c'", "Template('a', b, 'c')"),
        ("a is not None", "(!= a None)"),
        ("0 < a <= 9", "(and (< 0 a) (<= a 9))"),
        ("-a if not b else await c", "(if (not b) (neg a) (await c))"),
        ("a = b = 1", "a = b = 1"),
        ("a, *b = c", "[a, *b] = c"),
        ("a.b += 1", "a.b += 1"),
        ("a: int", "a = -"),
        ("(a): int = 1", "a = 1"),
        ("del a, b.c", "(del a), (del b.c)"),
        ("assert a", "If((not a); Raise(AssertionError()); )"),
        ("if a: b\nelif c: d\nelse: e", "If(a; b; If(c; d; e))"),
        ("while a:\n  for b in c: continue\n  break", "Loop(a, Loop(c, b, continue Loop@2), break Loop@0)"),
        ("for a in b: c\nelse: d", "Loop(b, a, c), If(Opaque(); d; )"),
        ("[a for a in a if b]", "Loop(a, a#, If(b; a#; ))"),
        ("try: a\nexcept (B, C) as e: d\nfinally: f", "Try(a, Handler(B, C, d), f)"),
        ("with a as b, c: d", "With(b = a, c, d)"),
        ("match a:\n case 1 | 2: b\n case _: c", "If((or (== a 1) (== a 2)); b; c)"),
        ("f = lambda a, *b: a", "f = function f(a, *b) {Return(a)}"),
        ("class A(B):\n def f(me): super().f()", "A = Class(B, f = method me.f() {super.f()})"),
        ("class A:\n @classmethod\n def f(cls, a): pass", "A = Class(f = classmethod cls.f(a) {})"),
        ("class A:\n @staticmethod\n def f(a): pass", "A = Class(f = function f(a) {})"),
        ("class A:\n @property\n def f(self): pass", "A = Class(f = property self.f() {})"),
    ],
)
def test_lowering(text, expected):
    assert shown(statements(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("type A[T] = list[T]", "A = list[T]"),
        ("def f[T: int = str, *U](a: T):\n    g()\n", "f = function f(a) {g()}"),
        ("class A[T](B): pass", "A = Class(B)"),
        ('f"{a["k"]}"', "Template(a.k)"),
        ('t"a{b()}"', "Opaque('a', b())"),
        ('t"a" Rt"{b()}", f"t"', "[Opaque(Opaque('a'), Opaque(b())), Template('t')]"),
        ("try: a\nexcept B, C: d", "Try(a, Handler(B, C, d))"),
    ],
)
def test_syntax_newer_than_the_interpreter(text, expected):
    assert shown(statements(text)) == expected


def test_locals_leave_out_globals_and_class_members():
    module = parsed("from a import *\ndef f(b):\n    global c\n    c = d = 1\n    class E:\n        g = 1\n")
    top = module.top.lower()
    assert (top.locals, module.star_modules, module.exports) == ({"f", "c"}, ["a"], None)
    assert top.statements[0].value.lower().locals == {"b", "d", "E"}


def test_a_body_is_parsed_on_first_use_and_only_once(monkeypatch):
    seen = []
    real = parser.cst.parse_module
    monkeypatch.setattr(parser.cst, "parse_module", lambda code: seen.append(code) or real(code))
    function = statements("def f(turns=5):\n    inner()\n    # remark\n    def g():\n        deeper()\n")[0].value
    assert "inner" in function.text
    assert seen == ["def f():pass\n"]
    assert function.lower() is function.lower()
    assert [parameter.default.value for parameter in function.parameters] == [5]
    assert ["".join(seen).count(word) for word in ("inner", "turns", "remark", "deeper")] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a = 1if b else.5", "a = (if b 1 0.5)"),
        ("for a in*b,:'else.5'", "Loop([*b], a, 'else.5')"),
        ("if a:\n  await(a)or(b)", "If(a; (or (await a) b); )"),
        ('f"if.5{a if b else.5}"', "Template('if.5', (if b a 0.5))"),
        ("type A = B\nnot.5", "A = B, (not 0.5)"),
    ],
)
def test_valid_code_that_libcst_finds_invalid(text, expected):
    assert shown(statements(text)) == expected


def test_a_syntax_error_has_its_cause_and_place():
    with pytest.raises(Unreadable) as caught:
        parsed("a = 1\nb = (\n")
    assert (caught.value.cause, caught.value.line, caught.value.column) == (
        "invalid syntax: '(' was never closed",
        2,
        5,
    )


def test_no_parser_is_loaded_before_it_is_needed():
    script = """
import sys
from flake8_agentcap.python import PythonFrontEnd
from js_bridge import JavaScriptFrontEnd
for front_end in PythonFrontEnd(), JavaScriptFrontEnd():
    front_end.decode(b"")
python = PythonFrontEnd()
python.outline(python.source("/a", "import a"))
print([name for name in ("libcst", "tree_sitter") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["[]"]
