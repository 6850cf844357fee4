"""Running tree-sitter within the limits, and again where it misread valid code."""

from __future__ import annotations

import re
import time
from collections import deque
from functools import cache
from weakref import WeakValueDictionary

import tree_sitter_typescript
from tree_sitter import Language, Parser, Point

from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.ir import Source
from js_bridge import repairs
from js_bridge.decoding import check_size
from js_bridge.limits import MAX_PARSER_SECONDS, MAX_PARSER_STEPS
from js_bridge.syntax import Document, Syntax, errors_in

_WITHOUT_JSX = (".ts", ".mts", ".cts", ".vue", ".svelte")
_STEPS_PER_REPORT = 100  # how often tree-sitter reports progress
_CHUNK_BYTES = 16_384
_UNICODE_SPACE = re.compile("[\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]")
_STAND_INS = bytes.maketrans(b"?\0", b"_?")
_alive: WeakValueDictionary[Source, Document] = WeakValueDictionary()
_latest: deque[Document] = deque(maxlen=2)


def parse(source: Source) -> Document:
    """A file is both outlined and lowered, in either order, so its tree is shared while it lives."""
    if (document := _alive.get(source)) is None:
        document = _alive[source] = _parse(source)
        _latest.append(document)
    return document


def _parse(source: Source) -> Document:
    check_size(source.text)
    data = _one_byte_each(source.text)
    if patches := repairs.imported_type_arguments(data):
        data = repairs.patched(data, patches)
    reader = _Reader(jsx=not source.path.lower().endswith(_WITHOUT_JSX))
    root = reader.read(data)
    if patches := repairs.line_separators(source.text, root):
        data = repairs.patched(data, patches)
        root = reader.read(data)
    if root.has_error:
        data, root = _with_fewest_errors(reader, data, root)
    if patches := repairs.misplaced_suffixes(data, root):
        root = reader.read(repairs.patched(data, patches))
    return Document(source, root, _language(reader.jsx))


def _with_fewest_errors(reader: _Reader, data: bytes, root: Syntax) -> tuple[bytes, Syntax]:
    """Try the repairs, and then the other grammar, which is kept only if it reads everything."""
    if root.descendant_count > repairs.MAX_NODES:
        return data, root
    mended, best = _repaired(reader, data, root)
    if best.has_error:
        reader.jsx = not reader.jsx
        other_data, other = _repaired(reader, data, reader.read(data))
        if not other.has_error:
            return other_data, other
        reader.jsx = not reader.jsx
    return mended, best


def _repaired(reader: _Reader, data: bytes, root: Syntax) -> tuple[bytes, Syntax]:
    """Keep each repair that lessens the damage."""
    for repair in repairs.REPAIRS:
        if root.has_error and (patches := repair.patches(data, root)):
            mended = repairs.patched(data, patches)
            attempt = reader.read(mended)
            if _damage(attempt) < _damage(root):
                data, root = mended, attempt
    return data, root


def _damage(root: Syntax) -> int:
    return sum(error.end_byte - error.start_byte + 1 for error in errors_in(root))


class _Reader:
    """Parses one file, as often as needed, against one deadline."""

    def __init__(self, jsx: bool) -> None:
        self.jsx = jsx
        self._deadline = time.process_time() + MAX_PARSER_SECONDS

    def read(self, data: bytes) -> Syntax:
        steps = 0
        excess = ""

        def is_over_limit() -> bool:
            nonlocal excess
            if steps > MAX_PARSER_STEPS:
                excess = f"it holds more code than the limit of {MAX_PARSER_STEPS:,} parser steps allows"
            elif time.process_time() > self._deadline:
                excess = f"parsing it takes longer than the limit of {MAX_PARSER_SECONDS} seconds"
            return bool(excess)

        def chunk(offset: int, _: Point) -> bytes:
            return b"" if is_over_limit() else data[offset : offset + _CHUNK_BYTES]

        def should_stop(_offset: int, _has_error: bool) -> bool:
            nonlocal steps
            steps += _STEPS_PER_REPORT
            return is_over_limit()

        try:
            tree = Parser(_language(self.jsx)).parse(chunk, progress_callback=should_stop)
        except ValueError:
            if not excess:
                raise
        if excess:
            raise Unreadable(excess)
        return tree.root_node


@cache
def _language(jsx: bool) -> Language:
    return Language(tree_sitter_typescript.language_tsx() if jsx else tree_sitter_typescript.language_typescript())


def _one_byte_each(text: str) -> bytes:
    """Outside strings and comments, a character beyond ASCII is either a space or part of a name."""
    text = text.replace("\0", " ")
    if text.isascii():
        return text.encode()
    # NUL keeps the text's own question marks apart from those that encoding puts in.
    return _UNICODE_SPACE.sub(" ", text).replace("?", "\0").encode("ascii", "replace").translate(_STAND_INS)
