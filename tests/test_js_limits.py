"""Inputs that would exhaust the stack or the memory."""

from test_python_limits import outcomes, unexpected

DEEPEST = [
    ("read", ("f(", 2_400), (")", 2_400)),
    ("read", ("a => ", 2_000), "a"),
    ("read", "if (a) {}", (" else if (a) {}", 2_400)),
    ("read", ("a || ", 20_000), "b"),
    ("read", ("[", 50_000)),
]
PAST_A_LIMIT = [
    ("nested more than 2,500", ("[", 50_000), ("]", 50_000)),
    ("nested more than 2,500", "a = ", ("{ a: ", 50_000), "1", ("}", 50_000)),
    ("nested more than 2,500", ("`${", 5_000), "a", ("}`", 5_000)),
    ("nested more than 2,500", "a", (".b()", 5_000)),
    ("more than 32,000,000 characters in all", ("a => ", 50_000), "a"),
    ("1,500,000 parser steps", ("function f(a){return g(a,{b:1})};", 200_000)),
    ("above the limit of 8,000,000", ("function f(a){return g(a,{b:1})};", 950_000)),
    ("binary data", ("\xff\2\1", 100_000)),
]


def test_the_deepest_code_is_read_and_the_rest_is_refused():
    assert unexpected("/sample.js", DEEPEST + PAST_A_LIMIT) == []


def test_a_low_recursion_limit_is_no_crash():
    assert all(line == "read" or "nested" in line for line in outcomes("/sample.js", DEEPEST, depth=1_000))
