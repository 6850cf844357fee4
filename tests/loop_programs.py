"""Seeded programs that loop round a model call, in both languages, and what must hold between a verdict and a run."""

import itertools
import random
import re
import textwrap
from functools import partial
from typing import NamedTuple

from flake8_agentcap.cli.documents import FRONT_ENDS
from flake8_agentcap.engine import Engine
from flake8_agentcap.settings import Settings
from flake8_agentcap.verdict import Bound

PROGRAMS_IN_A_FILE = 25
HARD_STOP = 200  # model calls
# What the model may answer: how many tools it calls, and its text. Only the first two texts are JSON.
REPLIES = [(calls, text) for calls in (1, 0) for text in ('"go"', '"wait"', "go", "wait")]
REPLIES += [(4, '"go"'), (4, "wait")]


def _scripts():
    """Each is a list of replies that is repeated for ever."""
    every, rng = range(len(REPLIES)), random.Random(0)
    short = [script for length in (1, 2) for script in itertools.product(every, repeat=length)]
    few = [rng.sample(every, rng.randint(2, 4)) for _ in range(40)]
    return [*short, *(rng.choices(some, k=rng.randint(3, 12)) for some in few)]


SCRIPTS = _scripts()

# Each piece of code in Python and in JavaScript. `¹`, `²` and `³` are its parts, and `#` is the program's number.
_FORMS = {
    "header": (
        "import itertools\nimport json\nfrom openai import OpenAI\nclient = OpenAI()",
        'import OpenAI from "openai";\nconst client = new OpenAI();',
    ),
    "lap": ("print()", "console.log();"),
    "ask": (
        "reply = client.chat.completions.create(model='m', messages=[]).choices[0].message",
        "const reply = (await client.chat.completions.create({ model: 'm', messages: [] })).choices[0].message;",
    ),
    "do": ("¹", "¹;"),
    "let": ("¹ = ²", "let ¹ = ²;"),
    "true": ("True", "true"),
    "false": ("False", "false"),
    "not": ("not (¹)", "!(¹)"),
    "and": ("(¹ and ²)", "(¹ && ²)"),
    "or": ("(¹ or ²)", "(¹ || ²)"),
    "says": ("'go' in reply.content", "reply.content.includes('go')"),
    "size": ("len(¹)", "¹.length"),
    "grow": ("¹.append(reply)", "¹.push(reply);"),
    "trim": ("¹ = ¹[-2:]", "¹ = ¹.slice(-2);"),
    "clear": ("¹.clear()", "¹.length = 0;"),
    "parse": ("json.loads(reply.content)", "JSON.parse(reply.content);"),
    "raise": ("raise ValueError()", "throw new Error();"),
    "if": ("if ¹:\n²", "if (¹) {\n²\n}"),
    "else": ("if ¹:\n²\nelse:\n³", "if (¹) {\n²\n} else {\n³\n}"),
    "try": ("try:\n¹\nexcept ValueError:\n²", "try {\n¹\n} catch (error) {\n²\n}"),
    "finally": ("try:\n¹\nfinally:\n²", "try {\n¹\n} finally {\n²\n}"),
    "each": ("for call in reply.tool_calls or []:\n¹", "for (const call of reply.tool_calls ?? []) {\n¹\n}"),
    "while": ("while ¹:\n²", "while (¹) {\n²\n}"),
    "until": ("while True:\n²\n    if not (¹):\n        break", "do {\n²\n} while (¹);"),
    "range": ("for index in range(¹):\n²", "for (let index = 0; index < ¹; index++) {\n²\n}"),
    "count": ("for index in itertools.count(¹):\n²", "for (let index = ¹; ; index++) {\n²\n}"),
    "function": ("def ¹(²):\n³", "function ¹(²) {\n³\n}"),
    "async": ("def ¹(²):\n³", "async function ¹(²) {\n³\n}"),
    "await": ("¹", "await ¹"),
    "method": ("def ¹(self, ²):\n³", "¹(²) {\n³\n}"),
    "async method": ("def ¹(self, ²):\n³", "async ¹(²) {\n³\n}"),
    "constructor": ("__init__", "constructor"),
    "class": ("class Agent#:\n¹", "class Agent# {\n¹\n}"),
    "new": ("Agent#()", "new Agent#()"),
    "self": ("self.¹", "this.¹"),
    "entry": ("state['¹']", "state.¹"),
    "global": ("global ¹", ""),
    "nonlocal": ("nonlocal ¹", ""),
    "generator": ("def ¹(²):\n³", "function* ¹(²) {\n³\n}"),
    "generator method": ("def ¹(self, ²):\n³", "*¹(²) {\n³\n}"),
    "async generator": ("def ¹(²):\n³", "async function* ¹(²) {\n³\n}"),
    "async generator method": ("def ¹(self, ²):\n³", "async *¹(²) {\n³\n}"),
    "read": ("for event in ¹:\n²", "for (const event of ¹) {\n²\n}"),
    "await each": ("for event in ¹:\n²", "for await (const event of ¹) {\n²\n}"),
    "event": ("{'type': '¹'}", "{ type: '¹' }"),
    "is event": ("event['type'] == '¹'", "event.type === '¹'"),
    "switch": (
        "match ¹:\n    case 'stop':\n²\n    case _:\n³",
        "switch (¹) {\n    case 'stop':\n²\n        break;\n    default:\n³\n}",
    ),
}
_SHAPES = ["while", "while", "forever", "forever", "until", "range", "count", "recursion", "generator", "steps"]
_NAMES = ("up#", "down#", "flag#", "seen#")


class Program(NamedTuple):
    number: int
    text: str  # it defines `main<number>`, and each iteration first prints an empty line


class _Writer:
    def __init__(self, number, language):
        self.rng, self.side = random.Random(number), int(language == "javascript")
        self.home = self.rng.choice(["local", "local", "self", "entry", "global", "nonlocal"])
        self.shape = self.rng.choice(_SHAPES)
        self.up, self.down, self.flag, self.seen = map(self.variable, _NAMES)
        self.helpers = []
        self.next_turn = "relay#" if self.shape == "recursion" and number % 3 == 0 else "turn#"

    def form(self, name, *parts):
        """A part that is a list is a block."""
        text = _FORMS[name][self.side]
        for mark, part in zip("¹²³", parts, strict=False):
            text = text.replace(mark, textwrap.indent("\n".join(part), "    ") if isinstance(part, list) else str(part))
        return text

    def pick(self, **weights):
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def variable(self, name):
        return self.form(self.home, name) if self.home in ("self", "entry") else name

    def reached(self):
        """A test that a count has reached its limit, or one that is a little off."""
        limit, index = self.rng.randint(1, 5), "index" if self.shape in ("range", "count", "recursion") else self.up
        operator = self.rng.choice([">=", ">=", ">", ">", "=="])
        spent = [f"{self.down} {sign} 0" for sign in ("<=", "<", "==")]
        counts = [self.up] * 4 + [index] * 3 + [self.form("size", self.seen), f"{self.up} - {self.down}"]
        return self.rng.choice([*spent, f"{limit} < {self.up}", *(f"{one} {operator} {limit}" for one in counts)])

    def test(self, where, depth=0):
        kind = self.pick(
            count=4,
            flag=2,
            model=5 * ("reply" in where),
            event=8 * ("event" in where),
            negated=1,
            joined=2 * (depth < 1),
        )
        if kind == "event":
            return self.form("is event", self.rng.choice(["stop", "stop", "text"]))
        if kind == "joined":
            return self.form(self.rng.choice(["and", "or"]), self.test(where, 1), self.test(where, 1))
        if kind == "negated":
            return self.form("not", self.test(where, 1))
        if kind == "model":
            return self.rng.choice([self.form("says"), "reply.tool_calls", self.form("not", "reply.tool_calls")])
        return self.flag if kind == "flag" else self.reached()

    def change(self, where):
        up, down, flag = self.up, self.down, self.flag
        usual = [f"{up} += 1", f"{up} = {up} + 1", f"{down} -= 1", f"{flag} = {self.form('true')}"]
        odd = [f"{up} += 2", f"{up} -= 1", f"{up} = 0", f"{down} += 1", f"{down} = 3", f"{up} *= 2", f"{down} -= {up}"]
        odd += [
            f"{flag} = {self.form('false')}",
            f"{flag} = {self.test(where)}",
            f"{down} = 4 - {up}",
            f"{up} = 4 - {down}",
        ]
        lists = ["grow"] * 3 * ("reply" in where) + ["trim", "clear"]
        kind = self.pick(usual=5, odd=3, list=1)
        if kind == "list":
            return self.form(self.rng.choice(lists), self.seen)
        return self.form("do", self.rng.choice(usual if kind == "usual" else odd))

    def jump(self, where, *, goes_on=True):
        in_loop = "loop" in where
        kind = self.pick(**{"return": 2, "raise": 1, "break": 3 * in_loop, "continue": 3 * in_loop * goes_on})
        return self.form("raise") if kind == "raise" else self.form("do", kind)

    def block(self, where, depth):
        statements = [self.statement(where, depth) for _ in range(self.rng.randint(1, 2))]
        return statements + [self.jump(where)] * (self.rng.random() < 0.3)

    def statement(self, where, depth=0):
        nests, has_reply = depth < 2, "reply" in where
        can_help = nests and has_reply and self.home != "local"
        kind = self.pick(
            change=6,
            leave=3,
            branch=3 * nests,
            handler=nests * has_reply,
            cleanup=0.3 * nests,
            each=0.5 * nests * has_reply,
            helper=2 * can_help,
            status=0.7 * can_help,
            stream=0.7 * can_help * ("event" not in where),
            hand_out=4 * ("generator" in where),
            again=0.5 * ("recursion" in where and has_reply),
        )
        if kind == "leave":
            return self.form("if", self.test(where), [self.jump(where)])
        if kind == "branch":
            blocks = [self.block(where, depth + 1) for _ in range(self.rng.randint(1, 2))]
            return self.form("if" if len(blocks) == 1 else "else", self.test(where), *blocks)
        if kind == "handler":
            return self.form("try", [self.form("parse"), *self.block(where, depth + 1)], self.block(where, depth + 1))
        if kind == "cleanup":
            return self.form("finally", self.block(where, depth + 1), [self.change(where)])
        if kind == "each":
            return self.form("each", self.block(where | {"loop"}, depth + 1))
        if kind in ("helper", "status", "stream"):
            return getattr(self, kind)(where, depth)
        if kind == "hand_out":
            return self.hand_out(self.rng.choice(["stop", "text", "text"]))
        return self.again() if kind == "again" else self.change(where)

    def function(self, name, parameters, body, kind="function"):
        """Defines it, and gives its name as a callee."""
        declared = [self.form(self.home, ", ".join(_NAMES))] if self.home in ("global", "nonlocal") else []
        kind = f"{kind} method".removeprefix("function ") if self.home == "self" else kind
        self.helpers.append(self.form(kind, name, parameters, [*declared, *body]))
        return self.form("self", name) if self.home == "self" else name

    def arguments(self, *others):
        return ", ".join(["state"] * (self.home == "entry") + [*_NAMES] * (self.home == "local") + list(others))

    def call(self, body, kind="function"):
        """Of a new helper, which is given the reply."""
        given = self.arguments("reply", *["index"] * (self.shape in ("range", "count", "recursion")))
        return f"{self.function(f'help#_{len(self.helpers)}', given, body, kind)}({given})"

    def helper(self, where, depth):
        body, answers = self.block({"reply"}, depth + 1), self.rng.random() < 0.5
        call = self.call(body + [self.form("do", f"return {self.test({'reply'})}")] * answers)
        return self.form("if", call, [self.jump(where)]) if answers else self.form("do", call)

    def status(self, where, depth):
        stop = self.form("if", self.test({"reply"}), [self.form("do", "return 'stop'")])
        call = self.call([self.change({"reply"}), stop, self.form("do", "return 'go'")])
        cases = ([self.jump(where)], [self.change(where)])
        return self.form("switch", call, *([textwrap.indent(case, "    ")] for (case,) in cases))

    def hand_out(self, kind):
        return self.form("do", f"yield {self.form('event', kind)}")

    def stream(self, where, depth):
        """A generator and its reader, which take turns."""
        inside = {"reply", "generator"}
        body = [self.statement(inside, depth + 1), self.hand_out("text"), self.statement(inside, depth + 1)]
        body.insert(self.rng.randint(0, 3), self.form("if", self.test({"reply"}), [self.hand_out("stop")]))
        return self.form("read", self.call(body, "generator"), self.block(where | {"loop", "event"}, depth + 1))

    def again(self):
        callee = self.form("self", self.next_turn) if self.home == "self" else self.next_turn
        index = self.rng.choice(["index + 1"] * 5 + ["index", "index + 2", "0"])
        extra = ["reply", self.form("false")] * (self.next_turn != "turn#")
        call = self.form("await", f"{callee}({self.arguments(index, *extra)})")
        return self.form("do", self.rng.choice([call, f"return {call}"]))

    def relay(self):
        """A function between two turns, which may first call itself once."""
        own, index = "self" if self.home == "self" else "", self.rng.choice(["index"] * 3 + ["index + 1", "0"])
        turn, relay = (self.form(own, name) if own else name for name in ("turn#", "relay#"))
        retry = self.form("await", f"{relay}({self.arguments(index, 'reply', self.form('true'))})")
        test = self.form("and", self.form("not", "retried"), self.form("says"))
        onward = self.form("await", f"{turn}({self.arguments('index')})")
        body = [self.form("if", test, [self.form("do", f"return {retry}")]), self.form("do", f"return {onward}")]
        self.function("relay#", self.arguments("index", "reply", "retried"), body, "async")

    def iteration(self):
        kinds = {"recursion": {"recursion"}, "generator": {"loop", "generator"}, "steps": {"generator"}}
        where = kinds.get(self.shape, {"loop"})
        before = [self.statement(where) for _ in range(self.pick(**{"0": 3, "1": 1}) == "1")]
        after = [self.statement(where | {"reply"}) for _ in range(self.rng.randint(0, 3))]
        guard = self.form("if", self.reached(), [self.jump(where, goes_on=False)])
        usual = [guard, self.form("do", f"{self.up} += 1"), self.form("do", f"{self.down} -= 1")]
        for statement in (one for one in usual if self.rng.random() < 0.75):
            part = self.rng.choice([before, after])
            part.insert(self.rng.randint(0, len(part)), statement)
        last = [self.hand_out("stop")] * ("generator" in where) + ["return"]
        after.insert(self.rng.randint(0, len(after)), self.form("if", self.form("not", "reply.tool_calls"), last))
        if "generator" in where:
            after.insert(self.rng.randint(0, len(after)), self.hand_out("text"))
        return [self.form("lap"), *before, self.form("ask"), *after]

    def cycle(self):
        body = self.iteration()
        if self.next_turn != "turn#":
            self.relay()
        if self.shape == "recursion":
            callee = self.function("turn#", self.arguments("index"), [*body, self.again()], "async")
            return self.form("do", self.form("await", f"{callee}({self.arguments('0')})"))
        if self.shape in ("generator", "steps"):
            return self.reader(body)
        if self.shape in ("range", "count"):
            return self.form(self.shape, self.rng.randint(1, 6), body)
        if self.shape == "forever":
            return self.form("while", self.form("true"), body)
        return self.form(self.shape, self.form("not", self.rng.choice([self.reached(), self.test(set())])), body)

    def reader(self, iteration):
        """The loop is in a generator, or round the reader of one that takes a single step."""
        forever = partial(self.form, "while", self.form("true"))
        body = [forever(iteration)] if self.shape == "generator" else iteration
        events = f"{self.function('events#', self.arguments(), body, 'async generator')}({self.arguments()})"
        reads = [self.statement({"loop", "event"}, 1) for _ in range(self.rng.randint(0, 2))]
        usual = [self.form("do", f"{self.up} += 1"), self.form("if", self.reached(), ["return"])]
        for statement in usual * (self.rng.random() < 0.5) + [
            self.form("if", self.form("is event", "stop"), ["return"])
        ]:
            reads.insert(self.rng.randint(0, len(reads)), statement)
        reader = self.form("await each", events, reads)
        return reader if self.shape == "generator" else forever([reader])

    def program(self):
        first = dict(
            zip(_NAMES, (self.rng.choice([0, 0, 1]), self.rng.randint(2, 5), self.form("false"), "[]"), strict=True)
        )
        declared = [self.form("let", name, value) for name, value in first.items()]
        reset = [self.form("do", f"{self.variable(name)} = {value}") for name, value in first.items()]
        cycle = self.cycle()
        if self.home == "self":
            self.function(self.form("constructor"), "", reset)
            self.function("run#", "", [cycle], "async")
            start = self.form("do", f"return {self.form('new')}.run#()")
            return [self.form("class", self.helpers), self.form("async", "main#", "", [start])]
        if self.home == "entry":
            declared = [self.form("let", "state", "{" + ", ".join(f"'{k}': {v}" for k, v in first.items()) + "}")]
        if self.home == "nonlocal":
            return [self.form("async", "main#", "", [*declared, *self.helpers, cycle])]
        self.function("main#", "", [*(reset if self.home == "global" else declared), cycle], "async")
        return [*declared, *self.helpers] if self.home == "global" else self.helpers


def program(number, language):
    return Program(number, re.sub("#", str(number), "\n".join(_Writer(number, language).program())) + "\n")


def programs_in(file, language):
    return [program(file * PROGRAMS_IN_A_FILE + at, language) for at in range(PROGRAMS_IN_A_FILE)]


def verdicts(programs, language, folder):
    """The listed loops of each program. They are all checked as one file."""
    is_python = language == "python"
    texts = [_FORMS["header"][not is_python] + "\n", *(one.text for one in programs)]
    path = folder / ("loops.py" if is_python else "loops.mjs")
    path.write_text("".join(texts))
    loops = Engine(Settings(), FRONT_ENDS, lists_loops=True).check(str(path)).loops
    lines = "".join(texts).lower().split("\n")
    loops = [loop for loop in loops if "reply, true)" not in lines[loop.place.line - 1]]  # a relay's own retry
    ends = itertools.pairwise(itertools.accumulate(text.count("\n") for text in texts))
    return [[loop for loop in loops if start < loop.place.line <= end] for start, end in ends]


def disagreement(loops, most):
    """`most` is the most iterations that asked the model in any run. Empty if the verdicts agree with that."""
    bounds = {loop.bound for loop in loops}
    if not loops:
        return "it is not listed" if most > 1 else ""
    if most >= HARD_STOP:
        return "it is capped, but runs on" if bounds == {Bound.CAPPED} else ""
    if Bound.NONE in bounds:
        return f"it has no bound, but stops after {most}"
    limits = [loop.limit for loop in loops if loop.unit == "turns" and loop.limit is not None]
    return f"its limit is {min(limits)}, but it makes {most}" if limits and min(limits) < most else ""
