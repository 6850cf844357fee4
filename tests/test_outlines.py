"""An outline may show a usage that a file does not have, but never lack one that its IR has."""

import pytest
from support import ROOT

from flake8_agentcap import ir
from flake8_agentcap.cli.documents import FRONT_ENDS
from flake8_agentcap.frontend import Unreadable, Usage
from flake8_agentcap.semantic import summaries, syntax
from flake8_agentcap.semantic.scopes import Scope

SAMPLES = {
    "sample.py": """
class Agent(Base):
    step = lambda self: 1
    @property
    def done(self):
        self.turns += 1
        self.state["left"], (self.a, *self.b) = pair
        self.queue.pop()
        del self.table["key"], self.rows[0]
        for self.cursor in self["items"]: pass
        with lock as self.held: pass
        match self:
            case Agent(limit=1) | {"kind": 2}: pass
        return getattr(self, "finished")
tools = dict(run=lambda: 1)
tools["first"](), (await to_thread(partial(agent.second, 1))), loop.run_in_executor(None, third)
""",
    "sample.ts": """
class Agent extends mixin(Base) {
  limit = 3;
  step = () => this.turns++;
  constructor(private llm, readonly tools?) { super(); }
  static get shared() { return this["one"]; }
  get done() {
    (this.state as any).left! -= 1;
    ({ a: this.first, second, ["third"]: x } = pair);
    this.queue?.shift();
    (this.rows as Row[]).push(1);
    delete this.table[key];
    for (this.cursor of this.items) {}
  }
}
export const tool = { run() {}, call: async () => 1, "go": (function () {}) as F, other: function named() {} };
""",
    "calls.ts": """
import base, { one as two } from "a";
export { three } from "b";
import four = names.five;
(a.six as F)(), a.seven!(), (0, a.eight)(), a["nine"](), new a.Ten, a?.eleven?.(), twelve`x`, a.thirteen<T>();
await fourteen<T>(1), await a.fifteen<T>(1), (sixteen)();
""",
    "sample.js": "function run() {}\nmodule.exports = { run };\n",
}


def usages_in(scope):
    for call in (*scope.index.calls, *scope.index.handed_calls):
        if syntax.last_name(call.callee) not in ("AssertionError", "super"):  # which lowering makes up
            yield Usage.CALLS, syntax.last_name(call.callee)
    for node in (*scope.nodes, *scope.index.unpacked):
        if isinstance(node, ir.Member) and not syntax.is_target(node):
            yield Usage.READS, node.name
        is_held = isinstance(node, ir.Member | ir.Import) and not (syntax.is_target(node) or syntax.is_callee(node))
        if is_held and node.name != "default":
            yield Usage.HOLDS, node.name
        for _, target in summaries.changes(node) if scope.outer else ():
            yield Usage.CHANGES, getattr(target, "name", None)
        if isinstance(node, ir.Class) and node.bases:
            yield Usage.EXTENDS, "Any"
    for function, inner in scope.index.inner.items():
        if (inner.owner or isinstance(function.parent, ir.Item)) and function.name != "__init__":
            yield Usage.DEFINES, function.name
        if inner.owner and function.kind == "property":
            yield Usage.COMPUTES, function.name


def lacking(path, text):
    front_end = next(one for one in FRONT_ENDS if path.endswith(one.suffixes))
    source = front_end.source(path, text)
    if (outline := front_end.outline(source)) is None:
        return None
    module = front_end.parse(source)
    used = {one for scope in Scope(module.top, module).within() for one in usages_in(scope)}
    words = {(usage, name) for usage, name in used if name and name.isascii() and name.isidentifier()}
    return {(usage, name) for usage, name in words if not outline.has(usage, name)}


@pytest.mark.parametrize("name", SAMPLES)
def test_every_form_of_a_usage_is_outlined(name):
    assert lacking(f"/{name}", SAMPLES[name]) == set()


def test_the_usages_in_the_cases_are_outlined():
    checked = 0
    for path in (path for path in (ROOT / "tests" / "cases").rglob("*") if path.suffix in (".py", ".js", ".ts")):
        try:
            found = lacking(str(path), path.read_text(encoding="utf-8"))
        except (Unreadable, UnicodeError):
            continue
        assert not found, path
        checked += found is not None
    assert checked > 300


@pytest.mark.parametrize(("name", "text"), [("/a.py", "turns = 1\nx.limit\n"), ("/a.ts", "let turns = 1; x.limit;\n")])
def test_a_variable_is_no_member_and_a_read_no_change(name, text):
    front_end = next(one for one in FRONT_ENDS if name.endswith(one.suffixes))
    outline = front_end.outline(front_end.source(name, text))
    assert [(usage, word) for usage in Usage for word in ("turns", "limit") if outline.has(usage, word)] == [
        (Usage.HOLDS, "limit"),
        (Usage.READS, "limit"),
    ]
