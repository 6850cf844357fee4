"""Generated JavaScript: esprima and the front end agree on it, and nothing made from it crashes or breaks."""

import esprima
from hypothesis import given
from hypothesis import strategies as st
from test_js_edits import NESTED, THIRD, TURNS
from test_js_lowering import FRONT_END, parsed
from test_python_edits import applied
from test_python_generated import edits_for, mangled, programs, read_fully, seeded
from test_python_positions import every_node

from flake8_agentcap import ir
from flake8_agentcap.frontend import Uneditable

ATOMS = ["a", "é", "null", "1", "'//('", "`\n`", "/[/(]/", "run()", "new A()", "run({})", "this"]
EXPRESSIONS = [
    *("run(Ξ, Ξ)", "a.run({ turns: Ξ })", "run({\n\ta, // f(, \n\toptions: Ξ\n})", "run({ ...Ξ, 'k': Ξ, })"),
    *("run(...Ξ)", "new a.B(Ξ)", "({ [Ξ]: Ξ, m() { return Ξ } })", "[Ξ, /* ] */ ...Ξ]", "(Ξ).b", "(Ξ)[a]", "`a${Ξ}`"),
    *("(Ξ || Ξ)(Ξ)", "Ξ && Ξ", "!Ξ", "(Ξ ? Ξ : Ξ)", "((b = Ξ) => (Ξ))", "(a = Ξ)", "(Ξ, Ξ)", "a.tag`${Ξ}`"),
]
STATEMENTS = [
    *("Ξ;", "var a = Ξ;", "a.b = Ξ; // note", "{ const { c = Ξ } = Ξ; }", "throw Ξ;", "if (Ξ) {Σ\n} else {Σ\n}"),
    *("while (Ξ) {Σ\nbreak }", "do {Σ\n} while (Ξ);", "for (let i = Ξ; Ξ; Ξ) {Σ\n}", "for (const i of Ξ) {Σ\n}"),
    *("try {Σ\n} catch (e) {Σ\n}", "switch (Ξ) { case Ξ: Σ\ndefault: Σ\n}", "async function f(...r) {Σ\n}"),
    "{ class C extends (Ξ) { constructor() {Σ\n} static m() {Σ\n} } }",
]
TYPESCRIPT = programs(
    ATOMS,
    [*EXPRESSIONS, "(Ξ as T)", "(Ξ)!", "await run<T>(Ξ)", "a?.run(Ξ)", "(<p a={Ξ}>b & {Ξ}</p>)"],
    [
        *STATEMENTS,
        *("import { run } from 'sdk';", "export const d: A | B<C> = Ξ;", "export default Ξ;", "module.exports = Ξ;"),
        *("enum E { A = Ξ }", "namespace N {Σ\n}", "@d class D { a = Ξ; constructor(private b: T) {Σ\n} }"),
    ],
)
WRITTEN = """
import { query as ask } from "sdk";
const é = { 'ü': "😀", [key()]: 1, get size() { return count() }, short };
export default async function main({ turns = limit() }, ...rest) {
	outer: for (const each of rest.filter(Boolean)
		.map(x => new Agent({ x }).run({ prompt: `${describe(x)}`, options: { maxTurns: 5, ...é } }))) {
		await (ask)({ each })(); // skip()
		é["go"](<Chat on={() => send({ text: "skip()" })} />);
	}
}
"""


def by_esprima(text):
    def place(node, name):
        before = text[: node["range"][0]]
        return name, before.count("\n") + 1, len(before) - before.rfind("\n") - 1

    calls, keys, unnamed = [], [], 0
    stack = [esprima.parseModule(text, {"range": True, "jsx": True, "tolerant": True}).toDict()]
    while stack:
        node = stack.pop()
        stack += [each for each in (node.values() if isinstance(node, dict) else node) if isinstance(each, dict | list)]
        kind = node.get("type") if isinstance(node, dict) else None
        if kind in ("CallExpression", "NewExpression", "TaggedTemplateExpression"):
            callee = node.get("callee") or node["tag"]
            last = callee.get("property", callee)
            name = last.get("value") if callee.get("computed") else last.get("name")
            if isinstance(name, str):
                calls.append(place(last, name))
            else:
                unnamed += 1
        elif kind == "Property" and (not node["computed"] or isinstance(node["key"].get("value"), str)):
            keys.append(place(node, node["key"].get("name") or node["key"]["value"]))
    return sorted(calls), sorted(keys), unnamed


def by_front_end(text):
    calls, keys, unnamed = [], [], 0
    for node in every_node(parsed(text, "/sample.js").top):
        if isinstance(node, ir.Call):
            name = node.callee.id.partition("#")[0] if isinstance(node.callee, ir.Name) else None
            name = node.callee.name if isinstance(node.callee, ir.Member) else name
            calls += [(name, node.line, node.column)] if name else []
            unnamed += not name
        elif isinstance(node, ir.Record):
            keys += [(item.name, item.line, item.column) for item in node.items if item.name is not None]
    return sorted(calls), sorted(keys), unnamed


def test_esprima_agrees_on_a_written_program():
    calls, keys, unnamed = by_front_end(WRITTEN)
    assert (len(calls), len(keys), unnamed) == (11, 10, 1)
    assert (calls, keys, unnamed) == by_esprima(WRITTEN)


@seeded
@given(programs([atom for atom in ATOMS if atom[0] not in "'`"], EXPRESSIONS, STATEMENTS))
def test_esprima_agrees_on_generated_programs(text):
    assert by_front_end(text) == by_esprima(text)


@seeded
@given(mangled(TYPESCRIPT), st.sampled_from(["/sample.ts", "/sample.tsx"]))
def test_mangled_programs_are_read_or_refused(text, path):
    assert all(1 <= node.line <= text.count("\n") + 1 for node in read_fully(FRONT_END, path, text))


@seeded
@given(TYPESCRIPT, st.data())
def test_edited_programs_parse(text, data):
    module = parsed(text, "/sample.tsx")
    assert module.damaged == []
    edit = data.draw(edits_for(list(every_node(module.top)), [TURNS, THIRD, NESTED, NESTED[1:]]))
    try:
        result = applied(text, FRONT_END.edit(module.source, [edit]))
    except Uneditable as error:
        assert "would not parse" not in str(error)
    else:
        assert parsed(result, "/sample.tsx").damaged == []
        assert edit.value is None or "50" in result
