"""A JSON, YAML or TOML text as the literal that a program would write for it, with each value at its place."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from flake8_agentcap import ir

if TYPE_CHECKING:
    import yaml

MAX_CHARACTERS = 300_000
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{\[]|[^\s,:}\]]++')
_TOML_COMMENT_OR_LONG_STRING = re.compile(r"""(?s)(\"{3}.*?\"{3}|'{3}.*?'{3}|#[^\n]*)|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'""")
# Programs fill these in after loading: `${MAX_TURNS}`, `{{ turns }}`, `{turns}`.
# And parsers differ on whether `1e9` is text.
_PLACEHOLDER = re.compile(r"\$\{|^\$\w+$|^\{.*\}$|^[\d.]+[eE]\d+$")


@lru_cache(maxsize=32)
def parse(text: str, format: str) -> ir.Node:
    """Raises `ValueError`, whose message is one line."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"it has more than {MAX_CHARACTERS:,} characters")
    try:
        return {"json": _Json, "yaml": _Yaml, "toml": _Toml}[format](text).root()
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


class _Format:
    def __init__(self, text: str) -> None:
        self.text = text
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def root(self) -> ir.Node:
        raise NotImplementedError

    def at(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1]

    def scalar(self, value: object, offset: int) -> ir.Node:
        if (
            value is None
            or isinstance(value, int | float)
            or (isinstance(value, str) and not _PLACEHOLDER.search(value))
        ):
            return ir.Literal(*self.at(offset), value)
        return ir.Opaque(*self.at(offset))

    def record(self, entries: list[tuple[str, ir.Node]], offset: int) -> ir.Node:
        return ir.Record(*self.at(offset), [ir.Item(node.line, node.column, node, key) for key, node in entries])

    def listed(self, nodes: list[ir.Node], offset: int) -> ir.Node:
        return ir.ListOf(*self.at(offset), [ir.Item(node.line, node.column, node) for node in nodes])


class _Json(_Format):
    """The parser gives the values, and they stand in the order of the text's tokens."""

    def root(self) -> ir.Node:
        data = json.loads(self.text, object_pairs_hook=tuple)
        return self._node(data, (token.start() for token in _JSON_TOKEN.finditer(self.text)))

    def _node(self, value: object, offsets: Iterator[int]) -> ir.Node:
        offset = next(offsets)
        if isinstance(value, tuple):
            return self.record([self._entry(key, entry, offsets) for key, entry in value], offset)
        if isinstance(value, list):
            return self.listed([self._node(item, offsets) for item in value], offset)
        return self.scalar(value, offset)

    def _entry(self, key: str, value: object, offsets: Iterator[int]) -> tuple[str, ir.Node]:
        next(offsets)
        return key, self._node(value, offsets)


class _Toml(_Format):
    """`tomllib` keeps no positions, so each key is looked for after the table that holds it."""

    def root(self) -> ir.Node:
        import tomllib

        data = tomllib.loads(self.text)
        self.text = _TOML_COMMENT_OR_LONG_STRING.sub(lambda found: "_" * len(found[1] or "") or found[0], self.text)
        return self._node(data, 0)

    def _node(self, value: object, offset: int, key: str = "") -> ir.Node:
        if isinstance(value, dict):
            entries = [(name, self._node(entry, self._after(name, offset), name)) for name, entry in value.items()]
            return self.record(entries, offset)
        if not isinstance(value, list):
            return self.scalar(value, offset)
        # Each table of an array starts at the next header of that name, or at the next brace.
        starts = re.compile(rf"""{re.escape(key)}["' ]*\]\]|\{{""").finditer(self.text, max(offset - len(key) - 2, 0))
        nodes = []
        for item in value:
            start = next(starts, None) if isinstance(item, dict) else None
            nodes.append(self._node(item, offset if start is None else start.start()))
        return self.listed(nodes, offset)

    def _after(self, key: str, start: int) -> int:
        written = rf"""(?<![\w-]){re.escape(key)}["']?[ \t]*(?:=[ \t]*|(?=[.\]]))"""
        found = re.compile(written).search(self.text, start)
        return start if found is None else found.end()


class _Yaml(_Format):
    def root(self) -> ir.Node:
        import yaml

        self._made: dict[yaml.Node, ir.Node] = {}
        try:
            self._loader = yaml.SafeLoader(self.text)
            node = self._loader.get_single_node()
            return ir.Literal(1, 0, None) if node is None else self._node(node)
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            raise ValueError("it is not valid YAML" + (f" (line {mark.line + 1})" if mark else "")) from None

    def _node(self, node: yaml.Node) -> ir.Node:
        """An alias shares its anchor's node, and one within its own anchor is unknown."""
        if node not in self._made:
            self._made[node] = ir.Opaque(*self.at(node.start_mark.index))
            if node.tag in self._loader.yaml_constructors:  # any other tag runs code of the program's own
                self._made[node] = self._new_node(node)
        return self._made[node]

    def _new_node(self, node: Any) -> ir.Node:
        offset = node.start_mark.index
        if node.id == "sequence":
            return self.listed([self._node(item) for item in node.value], offset)
        if node.id == "scalar":
            try:
                return self.scalar(self._loader.construct_object(node), offset)
            except (ValueError, KeyError, AttributeError, IndexError):  # such as `!!int many`
                return self._made[node]
        merged: list[ir.Item] = []
        own = []
        for key, value in node.value:
            if key.tag.endswith(":merge"):
                sources = map(self._node, reversed(value.value) if value.id == "sequence" else [value])
                merged += [ir.Item(source.line, source.column, source, spread="**") for source in sources]
            elif key.id == "scalar":
                entry = self._node(value)
                own.append(ir.Item(entry.line, entry.column, entry, key.value))
        return ir.Record(*self.at(offset), merged + own)
