"""Python's idioms as libcst matchers. Lowering turns each into plain IR, so that no analysis needs to know them.

A matcher gives a shape. Where a name's meaning matters, lowering resolves the name first. Matching is slow, so each
is tried only on a node of its own type.
"""

from __future__ import annotations

import libcst as cst
import libcst.matchers as m


def _last_name(*names: str) -> m.OneOf[m.Name | m.Attribute]:
    name = m.OneOf(*map(m.Name, names))
    return m.OneOf(*name.options, m.Attribute(attr=name))


def _text(keyword: str) -> m.Arg:
    return m.Arg(m.SimpleString(), keyword=m.MatchIfTrue(lambda name: name is None or name.value == keyword), star="")


# Each argument of `dict(limit=5, **rest)`.
KEYWORD_OPTION = m.Arg(keyword=m.Name()) | m.Arg(star="**")
# `float("inf")`
INFINITY = m.Call(args=[m.Arg(m.SimpleString(m.MatchRegex(r"""(?i)(["'])\+?inf(inity)?\1""")), star="")])
# `super()` and `super(Agent, self)`
PARENT = m.Call(args=[]) | m.Call(args=[m.Arg(star=""), m.Arg(star="")])

# `import_module("agents")`, and with the package that a relative name starts from.
IMPORT_BY_NAME = m.Call(args=[_text("name")])
IMPORT_FROM_HERE = m.Call(args=[_text("name"), m.Arg(m.Name("__package__") | m.Name("__name__"), star="")])
IMPORT_FROM_PACKAGE = m.Call(args=[_text("name"), _text("package")])

# By their last name, since many libraries have their own `cached_property`.
METHOD_KINDS = {
    "property": m.Decorator(_last_name("property", "cached_property", "abstractproperty")),
    "classmethod": m.Decorator(_last_name("classmethod")),
    "function": m.Decorator(_last_name("staticmethod")),
}
# `@limit.setter`
ACCESSOR = m.Decorator(m.Attribute(attr=m.Name("setter") | m.Name("deleter")))

# `{k: v for k, v in options.items() if …}`
_FILTERED_ENTRIES = m.DictComp(
    key=m.Name(),
    value=m.Name(),
    for_in=m.CompFor(
        target=m.Tuple([m.Element(m.Name()), m.Element(m.Name())]),
        iter=m.Call(m.Attribute(attr=m.Name("items")), args=[]),
        ifs=[m.CompIf()],
        inner_for_in=None,
        asynchronous=None,
    ),
)
_NOT_NONE = m.ComparisonTarget(m.IsNot() | m.NotEqual(), m.Name("None"))


def entry_filter(node: cst.DictComp) -> str | None:
    """For a comprehension that copies a dict less some entries, the IR's operator for which ones it drops."""
    if not m.matches(node, _FILTERED_ENTRIES):
        return None
    key, value = (each.value for each in cst.ensure_type(node.for_in.target, cst.Tuple).elements)
    entry = m.Name(cst.ensure_type(value, cst.Name).value)
    if not m.matches(node, m.DictComp(key=m.Name(cst.ensure_type(key, cst.Name).value), value=entry)):
        return None
    test = node.for_in.ifs[0].test
    if m.matches(test, m.Comparison(entry, [_NOT_NONE])):
        return "drop none"
    return "drop false" if m.matches(test, entry) else "drop some"
