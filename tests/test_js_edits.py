"""Setting and removing options in JavaScript. In each sample, `§` marks the node that the edits start from."""

from functools import partial

import pytest
import test_python_edits
from test_python_edits import drop, put

from flake8_agentcap.frontend import Uneditable
from flake8_agentcap.verdict import Step, Symbol
from js_bridge import JavaScriptFrontEnd

edited = partial(test_python_edits.edited, front_end=JavaScriptFrontEnd(), path="/sample.ts")
TURNS = (Step(None, 0), Step("turns"))
THIRD = (Step(None, 2), Step("turns"))
NESTED = (Step(None, 0), Step("options"), Step("turns"))
AFTER = Symbol("sdk", "after")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("§run()", "run({ turns: 50 })"),
        ("§run({})", "run({ turns: 50 })"),
        ("§run(undefined)", "run({ turns: 50 })"),
        ("§run({ a })", "run({ a, turns: 50 })"),
        ("§run({a: 1,})", "run({a: 1, turns: 50,})"),
        ("§run({ 'a': 1 })", "run({ 'a': 1, 'turns': 50 })"),
        ("§run({ turns })", "run({ turns: 50 })"),
        ("§run({ turns: (/* why */ '//') })", "run({ turns: (/* why */ 50) })"),
        ("§run({ 'turns': Infinity /* off */ })", "run({ 'turns': 50 /* off */ })"),
        ("§run({ turns: 0, ...more })", "run({ ...more, turns: 50 })"),
        ("§run({ turns: 0, ...(a && { b }) })", "run({ turns: 50, ...(a && { b }) })"),
        ("§run({ a } as Options)", "run({ a, turns: 50 } as Options)"),
        ("await §run<T>({ a: b! })", "await run<T>({ a: b!, turns: 50 })"),
        ("a.b({})?.§run({}).c({})", "a.b({})?.run({ turns: 50 }).c({})"),
        ("make({})§({})", "make({})({ turns: 50 })"),
        ("new §Agent", "new Agent({ turns: 50 })"),
        ("const é = '😀'; §run({ ü: 1 })", "const é = '😀'; run({ ü: 1, turns: 50 })"),
        ("§run({\n  a,\n  b, // why\n});", "run({\n  a,\n  b, // why\n  turns: 50,\n});"),
        ("§run({\n\ta // why, really\n});", "run({\n\ta, // why, really\n\tturns: 50\n});"),
        ("§run({\n  f() {\n  },\n  // end\n});", "run({\n  f() {\n  },\n  turns: 50,\n  // end\n});"),
        ("§run({\n  // none\n});", "run({\n  // none\n  turns: 50,\n});"),
        ("§run(options)", "run({ ...options, turns: 50 })"),
        ("§run(a ? b : load())", "run({ ...a ? b : load(), turns: 50 })"),
    ],
)
def test_setting_a_key(before, after):
    assert edited(before, put(TURNS)) == after


@pytest.mark.parametrize(
    ("before", "steps", "after"),
    [
        ("§run(a, b)", THIRD, "run(a, b, { turns: 50 })"),
        ("§run(a)", THIRD, "run(a, undefined, { turns: 50 })"),
        ("§run(\n  a,\n  b,\n)", THIRD, "run(\n  a,\n  b,\n  { turns: 50 },\n)"),
        ("§run({ a })", (Step("turns"),), "run({ a, turns: 50 })"),
        ("§run({ a })", NESTED, "run({ a, options: { turns: 50 } })"),
        ("§run({a})", NESTED, "run({a, options: {turns: 50}})"),
        ("§run({ options })", NESTED, "run({ options: { ...options, turns: 50 } })"),
        ("§run({ options: this.#o })", NESTED, "run({ options: { ...this.#o, turns: 50 } })"),
        ("§run(p)", NESTED, "run({ ...p, options: { ...p?.options, turns: 50 } })"),
        ("§run({ ...p })", NESTED, "run({ ...p, options: { ...p?.options, turns: 50 } })"),
        ("§run({ ...p, ...q })", NESTED, "run({ ...p, ...q, options: { ...(q?.options ?? p?.options), turns: 50 } })"),
    ],
)
def test_missing_and_borrowed_levels(before, steps, after):
    assert edited(before, put(steps)) == after


def test_a_wrapper_is_constructed_or_entered():
    steps = (Step(None, 0, Symbol("sdk", "Limits")), Step("turns"))
    head = 'import * as sdk from "sdk";\n'
    assert edited(f"{head}§run()", put(steps)) == f"{head}run(new sdk.Limits({{ turns: 50 }}))"
    assert (
        edited(f"{head}§run(new sdk.Limits({{ a }}))", put(steps)) == f"{head}run(new sdk.Limits({{ a, turns: 50 }}))"
    )


@pytest.mark.parametrize(
    ("before", "after", "name"),
    [
        ('import { run } from "sdk";\n', 'import { after, run } from "sdk";\n', "after"),
        ('import {\n  z,\n  run,\n} from "sdk";\n', 'import {\n  z,\n  run,\n  after,\n} from "sdk";\n', "after"),
        ('import { after as stop } from "npm:sdk@5";\n', None, "stop"),
        ('import * as sdk from "sdk";\n', None, "sdk.after"),
        ('const sdk = require("sdk");\n', None, "sdk.after"),
        ('const { after: stop } = await import("sdk");\n', None, "stop"),
        ("const { run } = require('sdk');\n", "const { after, run } = require('sdk');\n", "after"),
        ("import a from 'a' // note\n", "import a from 'a' // note\nimport { after } from 'sdk'\n", "after"),
        ('import type { T } from "sdk";\n', 'import { after } from "sdk";\nimport type { T } from "sdk";\n', "after"),
        ("const a = require('a');\n", "const a = require('a');\nconst { after } = require('sdk');\n", "after"),
        ('"use server";\n', '"use server";\nimport { after } from "sdk";\n', "after"),
        ("#!/bin/node\n/** Doc. */\n", '#!/bin/node\nimport { after } from "sdk";\n/** Doc. */\n', "after"),
        (
            'import { run } from "sdk"; let after;\n',
            'import { after as after_, run } from "sdk"; let after;\n',
            "after_",
        ),
    ],
)
def test_a_helper_and_its_import(before, after, name):
    result = edited(f"{before}§run({{ a }})", put(TURNS, helper=AFTER))
    assert result == f"{after or before}run({{ a, turns: {name}(50) }})"


def test_an_import_that_a_parameter_hides_is_not_used():
    result = edited('import { after } from "sdk";\n(after) => §run()', put(TURNS, helper=AFTER))
    assert result == 'import { after, after as after_ } from "sdk";\n(after) => run({ turns: after_(50) })'


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            '<p/>\n<script setup>\n  import a from "a"\n  §run()\n</script>\n',
            '<p/>\n<script setup>\n  import a from "a"\n  import { after } from "sdk"\n'
            "  run({ turns: after(50) })\n</script>\n",
        ),
        (
            '<script>import a from "a"</script>\n<script>§run()</script>',
            '<script>import a from "a"; import { after } from "sdk";</script>\n'
            "<script>run({ turns: after(50) })</script>",
        ),
    ],
)
def test_an_import_stays_inside_a_component_script(before, after):
    assert edited(before, put(TURNS, helper=AFTER), path="/sample.vue") == after


@pytest.mark.parametrize(
    ("before", "joins", "after"),
    [
        ("§run({ a })", "item", "run({ a, turns: 50 })"),
        ("§run({ turns: word('x') })", "item", "run({ turns: [word('x'), 50] })"),
        ("§run({ turns: [a] })", "list", "run({ turns: [a, 50] })"),
        ("§run({ turns })", "list", "run({ turns: [...turns, 50] })"),
        ("§run({ turns: a || b })", "either", "run({ turns: [(a || b) ?? [], 50].flat() })"),
        ("§run(o)", "item", "run({ ...o, turns: [o?.turns ?? [], 50].flat() })"),
    ],
)
def test_joining(before, joins, after):
    assert edited(before, put(TURNS, joins=joins)) == after


@pytest.mark.parametrize(
    ("before", "steps", "after"),
    [
        ("§run({ a, turns: 1 })", TURNS, "run({ a })"),
        ("§run({ turns, a })", TURNS, "run({ a })"),
        ("§run({\n  a,\n  turns: 1, // keep\n})", TURNS, "run({\n  a,\n  // keep\n})"),
        ("§run(a, b, { turns: 1 })", THIRD, "run(a, b)"),
        ("§run({ turns: 1 }, b)", TURNS, "run({}, b)"),
        ("§run({\n  a,\n  options: {\n    turns: 1,\n  },\n})", NESTED, "run({\n  a,\n})"),
        ("§run({ ...p, options: { turns: 1 } })", NESTED, "run({ ...p, options: {} })"),
    ],
)
def test_removing(before, steps, after):
    assert edited(before, drop(steps)) == after


def test_moving_and_renaming():
    assert edited("§run({ a, turns: 50 })", drop(TURNS), put(NESTED)) == "run({ a, options: { turns: 50 } })"
    misspelt = (Step(None, 0), Step("steps"))
    assert edited("§run({ steps: 50, /* why */ a })", drop(misspelt), put(TURNS)) == "run({ turns: 50, /* why */ a })"


@pytest.mark.parametrize(
    ("kind", "before", "edit", "after"),
    [
        ("record", "const o = §{ turns: 0 };", put((Step("turns"),)), "const o = { turns: 50 };"),
        ("assign", "export const §N: number = Infinity;", put(()), "export const N: number = 50;"),
        ("assign", "o.§turns = 0;", put(()), "o.turns = 50;"),
        ("assign", "class C { §turns = 0 }", put(()), "class C { turns = 50 }"),
        ("assign", "const { §turns = 0 } = o;", put(()), "const { turns = 50 } = o;"),
    ],
)
def test_records_and_assignments(kind, before, edit, after):
    assert edited(before, edit, kind=kind) == after


@pytest.mark.parametrize(
    ("kind", "before", "edit", "reason"),
    [
        ("call", "§run(...rest)", put(TURNS), "positions are not known"),
        ("call", "§run(load())", put(NESTED), "run twice"),
        ("call", "§run('text')", put(TURNS), "cannot hold"),
        ("call", "§run`text`", put(TURNS), "tagged template"),
        ("call", "§run({ options() {} })", put(NESTED), "is a method"),
        ("call", "§run({ turns: 1e6 /* why */ * 9 })", put(TURNS), "comment"),
        ("call", "§run(options)", drop(TURNS), "not written here"),
        ("call", "§run({ a: 1 ) b })", put(TURNS), "not parse"),
        ("call", "§run()", {"steps": TURNS, "value": "1 +"}, "would not parse"),
        ("call", "run(§name)", put(TURNS), "no longer there"),
        ("assign", "§a = b = null", put(()), "several targets"),
        ("assign", "§a += 1", put(()), "not a plain assignment"),
    ],
)
def test_what_is_not_safe_is_refused(kind, before, edit, reason):
    with pytest.raises(Uneditable, match=reason):
        edited(before, edit, kind=kind)
