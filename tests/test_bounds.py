"""The bounds engine on the smallest loops: the bound, the true number of iterations, and the flaw that it names."""

import re
import textwrap

import pytest
from support import CASES, files_of

from flake8_agentcap.cli.documents import FRONT_ENDS
from flake8_agentcap.engine import Engine
from flake8_agentcap.settings import Settings

ASK = "reply = client.chat.completions.create(model='m', messages=[]).choices[0].message"
OPENING = "from openai import OpenAI\nclient = OpenAI()\ndef solve(args, depth=0):\n  n, done = 0, False\n"
IDIOMS = files_of(CASES / "unbounded-loop" / "idioms")
BOUNDS = {"capped": "capped", "endless": "none", "unproven": "unproven"}
NAMED_FOR_ITS_BOUND = re.compile(r"(?:def|function\*?) ((capped|endless|unproven)_\w+)")


def judged(project, body):
    """`ASK` stands for a request, and `ANSWERED` for the model's way out."""
    body = body.replace("ANSWERED", "if not reply.tool_calls: return").replace("ASK", ASK)
    project.write({"loop.py": f"{OPENING}{textwrap.indent(body, '  ')}\nsolve(parser.parse_args())\n"})
    return Engine(Settings(), FRONT_ENDS, lists_loops=True).check(str(project.root / "loop.py")).loops[0]


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ("for _ in range(7):\n ASK\n ANSWERED", 7),
        ("while n <= 7:\n ASK\n ANSWERED\n n += 1", 8),
        ("while True:\n ASK\n if n > 7: break\n n += 1", 9),
        ("while True:\n n += 2\n if n > 7: break\n ASK", 3),
        ("while True:\n ASK\n if done: break\n done = True", 2),
        ("n = 1\nwhile n < 9:\n ASK\n n *= 2", 4),
        ("if depth >= 3: return\nASK\nsolve(args, depth + 1)", 3),
        ("seen = []\nwhile len(seen) != 4:\n ASK\n n += 1\n seen.append(reply)", 4),
        # Too many to follow one by one.
        ("for _ in range(5000):\n ASK", 5000),
        ("while True:\n ASK\n if n > 5000: break\n n += 1", 5002),
        # A depth does not count the calls of a tree.
        ("if depth >= 3: return\nASK\nsolve(args, depth + 1)\nsolve(args, depth + 1)", None),
        ("if depth >= 3: return\nASK\nfor call in reply.tool_calls: solve(args, depth + 1)", None),
    ],
)
def test_the_limit_is_the_most_iterations_that_ask(project, body, limit):
    loop = judged(project, body)
    assert (loop.bound, loop.limit) == ("capped", limit)


@pytest.mark.parametrize(
    ("body", "flaw"),
    [
        ("while n < 9:\n ASK\n ANSWERED", "`n` never advances"),
        ("while n < args.turns:\n ASK\n ANSWERED", "`n` never advances"),
        ("while n < 9:\n ASK\n ANSWERED\n n -= 1", "`n` moves away from its limit"),
        ("while n < 9:\n ASK\n ANSWERED\n n += 1\n if reply.content: n = 0", "`n` is reset"),
        ("while n < 9:\n ASK\n ANSWERED\n if reply.content: continue\n n += 1", "some laps do not advance `n`"),
        ("while n != 9:\n ASK\n ANSWERED\n n += 2", "some laps do not leave on `n`"),
        ("while True:\n n += 1\n if n == 1 and args.check(): break\n ASK\n ANSWERED", "some laps do not leave on `n`"),
    ],
)
def test_a_counter_that_fails_is_named_with_its_flaw(project, body, flaw):
    loop = judged(project, body)
    assert (loop.bound, loop.detail) == ("none", flaw)


@pytest.mark.parametrize(
    "body",
    [
        "while n < 9:\n ASK\n ANSWERED\n n *= 2",
        "left = 9\nwhile left > 0:\n ASK\n ANSWERED\n n += 1\n if reply.content: left = 9 - n",
        "more = 0\nwhile n < 9:\n ASK\n ANSWERED\n if reply.content: more = n + 1\n n = more",
        "while True:\n ASK\n ANSWERED\n n += 1\n if n != args.turns: continue\n if n > args.turns: return",
        "while not args.stopped():\n ASK\n ANSWERED",
        "while len(args.history) < 9:\n ASK\n ANSWERED",
        "while True:\n while n < float('inf'):\n  ASK\n  ANSWERED\n  n += 1\n return",
    ],
)
def test_what_may_run_on_is_not_capped(project, body):
    assert judged(project, body).bound != "capped"


@pytest.mark.parametrize(("rounds", "bound"), [(50, "capped"), (5000, "none")])
@pytest.mark.parametrize(
    "program",
    [
        "def solve(rounds=ROUNDS):\n for _ in range(rounds):\n  LAP\nsolve()",
        "def solve(rounds):\n for _ in range(1, rounds + 1):\n  LAP\nsolve(20)\nsolve(ROUNDS)",
        "class Bot:\n def __init__(self, rounds=ROUNDS): self.rounds = rounds\n"
        " def solve(self):\n  for _ in range(self.rounds):\n   LAP\nBot().solve()",
    ],
)
def test_the_end_of_a_range_is_what_the_callers_pass(project, program, rounds, bound):
    indent = program.partition("LAP")[0].rpartition("\n")[2]
    code = program.replace("ROUNDS", str(rounds)).replace("LAP", f"{ASK}\n{indent}if not reply.tool_calls: return")
    project.write({"loop.py": f"{OPENING}{code}\n"})
    [loop] = Engine(Settings(), FRONT_ENDS, lists_loops=True).check(str(project.root / "loop.py")).loops
    assert (loop.bound, loop.limit) == (bound, rounds)


def test_a_range_up_to_a_field_of_an_unknown_object_is_capped(project):
    assert judged(project, "for _ in range(args.agent.max_steps):\n ASK\n ANSWERED").bound == "capped"


@pytest.mark.parametrize("name", sorted(IDIOMS))
def test_each_idiom_has_the_bound_that_its_name_starts_with(project, name):
    project.write(IDIOMS)
    loops = Engine(Settings(), FRONT_ENDS, lists_loops=True).check(str(project.root / name)).loops
    lines = enumerate(IDIOMS[name].split("\n"), 1)
    starts = {number: found for number, line in lines if (found := NAMED_FOR_ITS_BOUND.search(line))}
    listed = {starts[max(start for start in starts if start <= loop.place.line)][1]: loop.bound for loop in loops}
    assert listed == {found[1]: BOUNDS[found[2]] for found in starts.values()}


RELAY = """
from openai import OpenAI
def work(left):
    if left > 0:
        reply = OpenAI().chat.completions.create(model="m", messages=[]).choices[0].message
        route(reply, left - 1, False)
def route(reply, left, is_retry):
    if not is_retry and reply.content == "more":
        return route(reply, AGAIN, True)
    return work(left)
work(5)
"""


@pytest.mark.parametrize(("again", "bound"), [("left", "capped"), ("10", "none")])
def test_a_function_that_calls_itself_between_two_turns_hands_the_count_on(project, again, bound):
    project.write({"agent.py": RELAY.replace("AGAIN", again)})
    loops = Engine(Settings(), FRONT_ENDS, lists_loops=True).check(str(project.root / "agent.py")).loops
    assert {loop.place.line: loop.bound for loop in loops}[10] == bound


SUBAGENT = """
from openai import OpenAI
class Agent:
    def __init__(self, parent=None):
        self.parent, self.turns = parent, 0
    def reset(self):
        self.turns = 0
    def run(self):
        self.reset()
        while self.turns < 10:
            self.turns += 1
            if OpenAI().chat.completions.create(model="m", messages=[]).choices[0].message.tool_calls:
                self.delegate()
    def delegate(self):
        helper = HELPER
        helper.run()
SHARED = Agent()
SHARED.run()
"""


@pytest.mark.parametrize(("helper", "is_capped"), [("Agent(self)", True), ("self", False), ("SHARED", False)])
def test_only_a_new_subagent_resets_no_count_but_its_own(project, helper, is_capped):
    project.write({"agent.py": SUBAGENT.replace("HELPER", helper)})
    loops = Engine(Settings(), FRONT_ENDS, lists_loops=True).check(str(project.root / "agent.py")).loops
    assert ({loop.place.line: loop.bound for loop in loops}[10] == "capped") == is_capped


def test_a_recursion_is_not_blamed_on_the_count_of_its_inner_loop(project):
    body = (
        "failures = 0\nfor _ in range(5):\n ASK\n ANSWERED\n failures = failures + 1 if reply.refusal else 0\n"
        " if failures >= 3: return\n if reply.content == 'delegate': solve(args)"
    )
    judged(project, body)
    loops = Engine(Settings(), FRONT_ENDS, lists_loops=True).check(str(project.root / "loop.py")).loops
    assert [loop.detail.partition(";")[0] for loop in loops if loop.bound == "none"] == [""]


BROKEN = f"""
from openai import OpenAI
client = OpenAI()
def whole():
    for _ in range(7):
        {ASK}
def broken():
    n = 0
    while n < 7:
        n += 1
        {ASK}
        n = ("a" "b"
             c d)
def endless():
    while True:
        {ASK}
        if not reply.tool_calls: return
"""


def test_the_loops_of_a_file_with_a_syntax_error_are_listed_but_not_reported(project):
    project.write({"agent.py": BROKEN})
    report = Engine(Settings(), FRONT_ENDS, lists_loops=True).check(str(project.root / "agent.py"))
    assert [finding.code for finding in report.findings] == ["AGC901"]
    assert {loop.place.line: loop.bound for loop in report.loops} == {5: "capped", 9: "unproven", 15: "none"}


def test_a_script_s_statement_that_does_not_parse_defeats_a_proof(project):
    ask = 'await new OpenAI().chat.completions.create({ model: "m", messages });'
    loop = f"let n = 0; while (n < 9) {{ n++; {ask} if (messages.length) n = = 0 @@; }}"
    project.write({"agent.ts": f'import OpenAI from "openai";\nexport async function run(messages) {{ {loop} }}\n'})
    [loop] = Engine(Settings(), FRONT_ENDS, lists_loops=True).check(str(project.root / "agent.ts")).loops
    assert (loop.bound, loop.detail.partition(";")[0]) == ("unproven", "part of its code does not parse")


SENDING = """
from typing import TypedDict
from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph
from langgraph.types import Send
class State(TypedDict):
    turns: int
    text: str
def work(state):
    return {"text": ChatOpenAI().invoke(state["text"]).content, "turns": state["turns"] + 1}
def route(state):
    return END if state["turns"] >= 5 else [Send("work", {"text": state["text"], "turns": TURNS})]
graph = StateGraph(State)
graph.add_node("work", work)
graph.add_edge(START, "work")
graph.add_conditional_edges("work", route)
graph.compile().invoke({"turns": 0, "text": ""})
"""


@pytest.mark.parametrize(("turns", "bound"), [('state["turns"]', "capped"), ("0", "unproven")])
def test_a_node_that_is_sent_a_fresh_count_is_not_counted(project, turns, bound):
    project.write({"agent.py": SENDING.replace("TURNS", turns)})
    [loop] = Engine(Settings(), FRONT_ENDS, lists_loops=True).check(str(project.root / "agent.py")).loops
    assert loop.bound == bound


def test_a_constant_argument_ends_a_recursion_whose_other_flags_are_too_many_to_follow(project):
    flags = [f"seen_{number}" for number in range(8)]
    sets = "".join(f"{flag} = False\nif reply.{flag}: {flag} = True\n" for flag in flags)
    tests = "".join(f"if {flag}: ASK\n" for flag in flags)
    assert judged(project, f"ASK\n{sets}{tests}if depth < 1:\n solve(args, 1)\nASK").bound == "capped"


def test_a_verdict_reaches_its_test_past_more_lasting_flags_than_can_be_followed(project):
    lasting = "".join(
        f" if not self.ready_{at} and reply.part_{at}:\n  self.ready_{at} = True\n  ASK\n" for at in range(8)
    )
    verdict = " n += 1\n if n >= 9: step = 'stop'\n else: step = 'go'\n if step == 'stop': return"
    assert judged(project, f"self = args.own()\nwhile True:\n ASK\n{lasting}{verdict}").bound == "capped"


LISTENER = """
import OpenAI from "openai";
class Session {
  listeners = [];
  subscribe(listener) {
    this.listeners.push(listener);
    return () => this.listeners.splice(this.listeners.indexOf(listener), 1);
  }
}
export async function start(session: Session) {
  const reply = await new OpenAI().chat.completions.create({ model: "m", messages: [] });
  if (reply.choices.length) session.subscribe(() => start(session));
}
"""


def test_a_listener_that_is_only_kept_and_looked_for_is_not_called(project):
    project.write({"agent.ts": LISTENER})
    assert Engine(Settings(), FRONT_ENDS).check(str(project.root / "agent.ts")).findings == ()


def test_a_getattr_that_reads_a_missing_member_ends(project):
    settings = "class Settings(dict):\n    def __getattr__(self, key):\n        return self.missing.more[key]\n"
    run = "import requests\nfrom agents import Runner\nRunner.run_sync(agent, 'x', max_turns=Settings().turns)\n"
    project.write({"agent.py": f"{settings}{run}requests.post(Settings().url, json={{'messages': []}})\n"})
    assert Engine(Settings(), FRONT_ENDS).check(str(project.root / "agent.py")).findings == ()
