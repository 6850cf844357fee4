"""A file's outline from its syntax tree, without lowering it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache

from tree_sitter import Language, Query, QueryCursor

from flake8_agentcap.frontend import COUNTERS, GROWS, HANDED_AT, SHRINKS, Outline, Usage
from flake8_agentcap.words import words_in
from js_bridge.lowering.functions import FUNCTION_EXPRESSIONS
from js_bridge.lowering.modules import source_of
from js_bridge.specifiers import plain
from js_bridge.strings import key_name, string_value
from js_bridge.syntax import WRAPPERS, Document, Syntax, has_token, parts

_QUERY = """
[(comment) (string_fragment)] @prose
[(while_statement) (do_statement) (for_statement)] @loop
(for_in_statement) @iteration
(import) @loader
[(import_clause) (import_require_clause) (import_alias) (export_clause)] @imported
(call_expression function: [(identifier) @callee (member_expression property: (_) @callee) {unusual}])
(new_expression constructor: (_) @built)
(member_expression property: (_) @member)
(nested_identifier property: (_) @member)
(shorthand_property_identifier_pattern) @member
(pair_pattern key: (_) @member)
(subscript_expression index: (_) @member)
(assignment_expression left: (_) @target)
(augmented_assignment_expression left: (_) @target)
(update_expression argument: (_) @target)
(unary_expression operator: "delete" argument: (_) @target)
(for_in_statement left: (_) @target)
[(accessibility_modifier) (override_modifier) "readonly"] @modifier
(public_field_definition name: (_) @field)
(method_definition name: (_) @method)
(function_expression name: (_) @method)
(generator_function name: (_) @method)
(pair key: (_) @method value: [{functions}])
(method_definition "get" name: (_) @getter)
(extends_clause) @base
"""
_NAME = re.compile(r"[#\w$]+")  # as a string, it may be a key
_VALUES = ("identifier", "property_identifier", "shorthand_property_identifier_pattern")
_RESIZES = GROWS | SHRINKS
_LOADER_FACTORIES = ("createRequire", "Function")


def outline(document: Document) -> Outline | None:
    """None where the file is damaged, or loads modules in a way that only its lowering shows."""
    root, text = document.root, document.text
    if root.has_error:
        return None
    found = QueryCursor(_query(document.language)).captures(root)
    spans = sorted(node.byte_range for node in found.get("prose", ()))
    code, offset = [], 0
    for start, end in spans:
        code.append(text[offset : end if _NAME.fullmatch(text, start, end) else start])
        offset = end
    names = words_in(" ".join([*code, text[offset:]]))
    loaders = found.get("loader", [])
    if "require" in names:
        loaders += _identifiers(document, "require")
    loaded = [_loaded_by(document, loader) for loader in sorted(loaders, key=lambda node: node.start_byte)]
    makes_loader = any(_identifiers(document, name) for name in _LOADER_FACTORIES if name in names)
    if None in loaded or makes_loader or (loaded and "exports" in names):
        return None
    declared = list(_declared(document))
    modules = dict.fromkeys([*(module for module, _ in declared), *filter(None, loaded)])
    iterated = (node.child_by_field_name("right") or node for node in found.get("iteration", ()))
    grown = (node.parent or node for node in found.get("member", ()) if document.text_of(node) in GROWS)
    open_sources = COUNTERS.union(*(words_in(document.text_of(node)) for node in grown if "iteration" in found))
    has_loop = "loop" in found or any(not open_sources.isdisjoint(words_in(document.text_of(one))) for one in iterated)
    stars = tuple(module for module, is_star in declared if is_star)
    # `module.exports = { a }` is lowered to a read of `a`.
    usages = _usages(document, found) + Usage.READS.of([""] if "exports" in names else ())
    usages += Usage.HOLDS.of([""] if any(loaded) or "exports" in names else ())
    return Outline(tuple(modules), stars, names, has_loop, usages=usages)


def _usages(document: Document, found: dict[str, list[Syntax]]) -> str:
    def words(*groups: Iterable[Syntax | None]) -> frozenset[str]:
        return words_in(" ".join([document.text_of(node) for group in groups for node in group if node]))

    members, fields = found.get("member", []), found.get("field", [])
    texts = list(map(document.text_of, members))
    resized = (node.parent for node, text in zip(members, texts, strict=True) if text in _RESIZES)
    modified = (node.parent for node in found.get("modifier", ()))
    parameters = (node.child_by_field_name("pattern") for node in modified if node)  # which become fields
    callees = found.get("callee", [])
    called, called_at = words(callees, found.get("built", ())), {node.start_byte for node in callees}
    usages = {
        Usage.CALLS: called if called.isdisjoint(HANDED_AT) else frozenset([""]),
        Usage.HOLDS: words((node for node in members if node.start_byte not in called_at), found.get("imported", ())),
        Usage.READS: words_in(" ".join(texts)),
        Usage.CHANGES: words(found.get("target", ()), resized, fields, parameters),
        Usage.DEFINES: words(found.get("method", ()), fields),
        Usage.COMPUTES: words(found.get("getter", ())),
        Usage.EXTENDS: frozenset([""] if "base" in found else ()),  # a base may have another name here
    }
    return "".join(usage.of(names) for usage, names in usages.items())


@cache
def _query(language: Language) -> Query:
    def any_of(kinds: frozenset[str], capture: str = "") -> str:
        return " ".join(f"({kind}) {capture}" for kind in sorted(kinds) if language.id_for_node_kind(kind, True))

    unusual = any_of(WRAPPERS | {"subscript_expression", "await_expression"}, "@callee")
    return Query(language, _QUERY.format(functions=any_of(FUNCTION_EXPRESSIONS | WRAPPERS), unusual=unusual))


def _identifiers(document: Document, name: str) -> list[Syntax]:
    """Where the word is a variable or a member, as against a type or prose."""
    spans = (match.span() for match in re.finditer(rf"{name}\b", document.text))
    nodes = ((document.root.descendant_for_byte_range(*span), span) for span in spans)
    return [node for node, span in nodes if node and node.byte_range == span and node.type in _VALUES]


def _loaded_by(document: Document, loader: Syntax) -> str | None:
    """The module, or "" if this is no call. None where the argument is not plain text."""
    call = loader.parent
    arguments = call.child_by_field_name("arguments") if call is not None else None
    if arguments is None:
        return "" if call is not None and call.type in ("member_expression", "meta_property") else None
    specifier = next((string_value(document, argument) for argument in parts(arguments)), None)
    return None if specifier is None else plain(specifier)


def _declared(document: Document) -> Iterator[tuple[str, bool]]:
    """The module of each `import` and `export` statement, and whether all its names are passed on."""
    for node in document.root.named_children:
        if node.type in ("import_statement", "export_statement") and (source := source_of(node)) is not None:
            yield plain(key_name(document, source) or ""), node.type == "export_statement" and has_token(node, "*")
