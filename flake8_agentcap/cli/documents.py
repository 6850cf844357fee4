"""A user's file, as it is stored and as its front end reads it."""

from __future__ import annotations

import os
import re
from functools import cached_property
from typing import TYPE_CHECKING

from flake8_agentcap.frontend import FrontEnd, Unreadable
from flake8_agentcap.project.files import read_bytes
from flake8_agentcap.python import PythonFrontEnd
from flake8_agentcap.source import KEEP_BYTES
from js_bridge import JavaScriptFrontEnd

if TYPE_CHECKING:
    from flake8_agentcap.ir import Source
    from flake8_agentcap.verdict import Place

FRONT_ENDS: tuple[FrontEnd, ...] = (PythonFrontEnd(), JavaScriptFrontEnd())
SUFFIXES = tuple(suffix for front_end in FRONT_ENDS for suffix in front_end.suffixes)

_SHEBANGS = {".py": re.compile(rb"#!.*\b(?:python|pypy|uv run)"), ".ts": re.compile(rb"#!.*\b(?:node|deno|bun|tsx)\b")}


def is_source(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def source_name(path: str) -> str | None:
    """The path with a suffix that the engine knows. A script shows its language only in its first line."""
    if path.endswith(SUFFIXES):
        return path
    if is_source(path):
        return path + os.path.splitext(path)[1].lower()
    if path.endswith((".pyi", ".pyw")):
        return f"{path}.py"
    try:
        start = read_bytes(path)[:200]
    except OSError:
        return None
    return next((path + suffix for suffix, shebang in _SHEBANGS.items() if shebang.match(start)), None)


def shown(path: str) -> str:
    """A path as reports give it: from the working directory, with `/`."""
    try:
        return os.path.relpath(path).replace(os.sep, "/")
    except ValueError:  # on another drive
        return path.replace(os.sep, "/")


class Document:
    def __init__(self, path: str, text: str, encoding: str = "utf-8", name: str | None = None) -> None:
        self.path = path
        self.text = text  # with its own line ends, and its BOM as U+FEFF
        self.encoding = encoding
        self.name = name or source_name(path) or path
        self.front_end = _front_end(self.name)

    @classmethod
    def read(cls, path: str, data: bytes | None = None) -> Document:
        """Raises `Unreadable`."""
        try:
            data = read_bytes(path) if data is None else data
        except OSError as error:
            raise Unreadable(error.strerror or str(error)) from None
        name = source_name(path) or path
        return cls(path, *_front_end(name).decode(data), name)

    def encoded(self, encoding: str | None = None) -> bytes:
        """As it is saved. Raises `UnicodeError`."""
        return self.text.encode(encoding or self.encoding, KEEP_BYTES)

    def with_text(self, text: str) -> Document:
        return Document(self.path, text, self.encoding, self.name)

    @property
    def is_notebook(self) -> bool:
        return self.name.endswith(".ipynb")

    @cached_property
    def source(self) -> Source:
        """Raises `Unreadable`."""
        return self.front_end.source(self.name, self.text)

    @cached_property
    def lines(self) -> list[str]:
        """The lines of `source`."""
        return self.source.text.split("\n")

    @cached_property
    def stored_lines(self) -> dict[int, list[int]]:
        """Of a notebook."""
        from flake8_agentcap.cli.notebooks import stored_lines

        return stored_lines(self.text)

    def line_of(self, place: Place) -> int:
        """The place's line in `source`."""
        return self.source.line_of(place.cell, place.line)


class Documents:
    """The files that a report quotes, each read once."""

    def __init__(self, *known: Document) -> None:
        self._documents: dict[str, Document | None] = {document.path: document for document in known}

    def get(self, path: str) -> Document | None:
        """None where the file is no source that can be read."""
        if path not in self._documents:
            try:
                self._documents[path] = Document.read(path)
            except Unreadable:
                self._documents[path] = None
        document = self._documents[path]
        try:
            return document if document and document.source else None
        except Unreadable:
            return None


def _front_end(name: str) -> FrontEnd:
    for front_end in FRONT_ENDS:
        if name.endswith(front_end.suffixes):
            return front_end
    raise Unreadable("it is not a Python, JavaScript or TypeScript file")
