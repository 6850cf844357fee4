"""Inputs that would kill a parser. They are read in a process of their own, under a memory cap."""

import json
import subprocess
import sys

READER = """
import json, sys
from flake8_agentcap import ir
from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.python import PythonFrontEnd
from js_bridge import JavaScriptFrontEnd

if sys.platform == "linux":
    import resource
    cap = resource.getrlimit(resource.RLIMIT_AS)[1]
    resource.setrlimit(resource.RLIMIT_AS, (2**31 if cap < 0 else min(cap, 2**31), cap))
path, depth, cases = json.load(sys.stdin)
sys.setrecursionlimit(depth)
front_end = PythonFrontEnd() if path.endswith(".py") else JavaScriptFrontEnd()
for pieces in cases:
    data = "".join(text * count for text, count in pieces).encode("latin-1")
    try:
        source = front_end.source(path, front_end.decode(data)[0])
        front_end.outline(source)
        pending = [front_end.parse(source).top]
        while pending:
            pending += [node for node in ir.walk(*pending.pop().lower().statements) if isinstance(node, ir.Function)]
        print("read")
    except Unreadable as error:
        print(error.cause)
"""


def outcomes(path, cases, depth=20_000):
    """Each case is an expected outcome, then its pieces: a text, or a text and how often it repeats."""
    inputs = [[(piece, 1) if isinstance(piece, str) else piece for piece in pieces] for _, *pieces in cases]
    request = json.dumps([path, depth, inputs])
    return subprocess.check_output([sys.executable, "-c", READER], input=request, text=True, timeout=300).splitlines()


def unexpected(path, cases):
    return [(case, line) for case, line in zip(cases, outcomes(path, cases), strict=True) if case[0] not in line]


DEEPEST = [
    ("read", ("f(", 200), (")", 200)),
    ("read", ("{1:[", 100), ("]}", 100)),
    ("read", "a", (".b()", 490)),
    ("read", ("a or ", 990), "b"),
    ("read", ("lambda:", 990), "b"),
    ("read", "if a: b\n", ("elif a: b\n", 990)),
    ("read", *(f"{' ' * level}if a:\n" for level in range(99)), (" ", 99), ("f(", 190), ("not ", 800), "a", (")", 190)),
]
PAST_A_LIMIT = [
    ("nested more than 200", ("[", 50_000), ("]", 50_000)),
    ("nested more than 200", ("f(", 2_500), (")", 2_500)),
    ("nested more than 200", ('f"{', 3_000)),
    ("nested more than 100", *(f"{' ' * level}if a:\n" for level in range(150))),
    ("chains more than 1,000", ("a or ", 20_000), "b"),
    ("chains more than 1,000", "def f():\n    ", ("a + ", 2_000), "b"),
    ("chains more than 1,000", "a", (".b()", 5_000)),
    ("chains more than 1,000", ("-", 50_000), "a"),
    ("chains more than 1,000", ("lambda a, b: ", 5_000), "a"),
    ("chains more than 1,000", ("'a' ", 5_000)),
    ("more than 1,000 branches", "if a: b\n", ("elif a: b\n", 1_500)),
    ("more than 200,000", "def f():\n a\n", ("\n", 1_000_000), " b"),
    ("more than 200,000", ("# note\n", 250_000)),
    ("longer than 2,000,000", ("a = f(1)\n", 3_400_000)),
    ("binary data", ("\xff\1\0", 100_000)),
]


def test_the_deepest_code_is_read_and_the_rest_is_refused():
    assert unexpected("/sample.py", DEEPEST + PAST_A_LIMIT) == []


def test_a_low_recursion_limit_is_no_crash():
    assert all(line == "read" or "deeply nested" in line for line in outcomes("/sample.py", DEEPEST, depth=1_000))
