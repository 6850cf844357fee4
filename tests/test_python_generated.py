"""Generated and mangled Python never crashes the front end, and an edit of it never breaks it."""

import ast
import warnings
from contextlib import suppress

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from test_python_edits import AFTER, CONFIG, MODEL, OPTIONS, TURNS, applied
from test_python_positions import AWKWARD, FRONT_END, every_node, misplaced

from flake8_agentcap import ir
from flake8_agentcap.frontend import Uneditable, Unreadable
from flake8_agentcap.verdict import OptionEdit

seeded = settings(max_examples=60, derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)


def filled(templates, **parts):
    """One of the templates, with each of its marks replaced by a value of that mark's strategy."""

    @st.composite
    def fill(draw):
        return "".join(draw(parts[each]) if each in parts else each for each in draw(st.sampled_from(templates)))

    return fill()


def programs(atoms, expressions, statements, indent=lambda block: block):
    """In a template, `Ξ` is an expression and `Σ` a block."""
    expression = st.recursive(st.sampled_from(atoms), lambda inner: filled(expressions, Ξ=inner), max_leaves=6)

    def block(inner):
        return st.lists(inner, min_size=1, max_size=2).map("\n".join)

    simple = filled([each for each in statements if "Σ" not in each], Ξ=expression)
    return block(
        st.recursive(simple, lambda inner: filled(statements, Ξ=expression, Σ=block(inner).map(indent)), max_leaves=4)
    )


@st.composite
def mangled(draw, texts):
    text = draw(texts)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        scrap = draw(st.sampled_from([*"()[]{}<>,.:;=*@#'\"`\\/\n\t\f é\ud800\u2028", "", "${", "=>", "if ", "class "]))
        text = text[:start] + scrap + text[start + draw(st.integers(0, 6)) :]
    return text


def read_fully(front_end, path, text):
    """Every node, or none where the text is unreadable."""
    try:
        source = front_end.source(path, text)
        front_end.outline(source)
        return list(every_node(front_end.parse(source).top))
    except Unreadable:
        return []


@st.composite
def edits_for(draw, nodes, paths):
    kinds = {ir.Call: "call", ir.Record: "record", ir.Assign: "assign"}
    starts = [node for node in nodes if type(node) in kinds]
    assume(starts)
    node = draw(st.sampled_from(starts))
    steps = () if isinstance(node, ir.Assign) else draw(st.sampled_from(paths))
    value, helper = draw(st.sampled_from([("50", None), ("50", AFTER), *([(None, None)] if steps else [])]))
    joins = draw(st.sampled_from(["", "", "", "item", "list", "either"]))
    return OptionEdit(kinds[type(node)], node.line, node.column, steps, value, helper, joins)


PROGRAMS = programs(
    ["a", "é", "None", "1", "'#('", '"""\n"""', "f'{a()}'", "run()", "{}", "run(**a)"],
    [
        *("run(Ξ, Ξ)", "a.run(turns=Ξ)", "run(\n  Ξ,  # f(, \n  config=Ξ\n)", "run(options=Ξ,)", "run(*Ξ, **Ξ)"),
        *(
            "{'limit': Ξ, **(Ξ)}",
            "{ # {\n Ξ: Ξ,\n}",
            "[Ξ, *(Ξ)]",
            "(Ξ,)",
            "(Ξ).b",
            "(Ξ)[Ξ:]",
            "(Ξ)(Ξ)",
            "dict(limit=Ξ)",
        ),
        *("Ξ or Ξ", "(not Ξ)", "Ξ < Ξ <= Ξ", "(Ξ if Ξ else Ξ)", "(lambda a=Ξ: Ξ)", "(a := Ξ)", "run(Ξ for a in Ξ)"),
    ],
    [
        *("Ξ", "a = Ξ", "a.b = Ξ  # note", "a: b = Ξ; Ξ", "a += Ξ", "return Ξ", "assert Ξ, Ξ", "from sdk import run"),
        *("if Ξ:Σ\nelif Ξ:Σ", "while Ξ:Σ\nelse:Σ", "for a, b in Ξ:Σ", "try:Σ\nexcept Ξ as e:Σ", "with Ξ as a:Σ"),
        *("def f(a, *, b=Ξ):Σ", "@Ξ\nasync def g():Σ", "class C(Ξ):Σ"),
    ],
    lambda block: f"\n{block}".replace("\n", "\n\t"),
)


def is_valid(text):
    with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        return bool(ast.parse(text))
    return False


@seeded
@given(PROGRAMS.filter(is_valid))
def test_valid_programs_are_read_with_the_right_positions(text):
    assert misplaced(text) == []


@seeded
@given(mangled(PROGRAMS | st.just(AWKWARD)))
def test_mangled_programs_are_read_or_refused(text):
    assert all(1 <= node.line <= text.count("\n") + 1 for node in read_fully(FRONT_END, "/sample.py", text))


@seeded
@given(PROGRAMS.filter(is_valid), st.data())
def test_edited_programs_parse(text, data):
    edit = data.draw(edits_for(read_fully(FRONT_END, "/sample.py", text), [TURNS, CONFIG, OPTIONS, MODEL]))
    try:
        result = applied(text, FRONT_END.edit(FRONT_END.source("/sample.py", text), [edit]))
    except Uneditable as error:
        assert "would not parse" not in str(error)
    else:
        assert is_valid(result)
        assert edit.value is None or "50" in result
