"""A Jupyter notebook as one Python text: its code cells in order, with IPython's own syntax blanked."""

from __future__ import annotations

import json
import re
from typing import Any

from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.ir import Source
from flake8_agentcap.source import with_plain_line_ends

# Magics that run the statement after their options, each with those of its options that take a value.
_RUNNERS = {
    "debug": "b",
    "lprun": "DTfmpu",
    "memit": "irt",
    "mprun": "Tf",
    "prun": "DTls",
    "pyinstrument": "",
    "snakeviz": "",
    "time": "",
    "timeit": "nprv",
}
# Cell magics whose body is Python. Any other (`%%bash`, `%%writefile`, `%%sql`) makes the whole cell foreign.
_PYTHON_CELL_MAGICS = frozenset({*_RUNNERS, "capture", "pypy", "python", "python3"})
_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]*%%(\w+)")
_MAGIC = re.compile(r"%%?(\w+)[ \t]++")
_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|\S)++[ \t]*+""")
_OPTION = re.compile(r"-[-A-Za-z]")
_BLOCK_KEYWORD = re.compile(r"(?:async|for|if|while|with)\b")
_ESCAPE = re.compile(r"[!%?/,;]|[\w.*]+\?\??[ \t]*$")
# IPython runs these without their `%`.
_BARE_MAGIC = re.compile(
    r"(?:pip|conda|mamba|uv|cd|ls|cat|mkdir|rm|cp|mv|env|run|load_ext|autoreload|matplotlib)[ \t]+"
    r"(?!(?:if|in|is|and|or|not)\b)(?:[\w~$]|[-./]+[\w./]|\.[ \t]*$)"
)
_CAPTURE = re.compile(r"([\w.,()\[\]* \t]+=[ \t]*)[!%]")
_LEXEME = re.compile(r"""\\.|\"\"\"|'''|["'#()\[\]{}]""")


def notebook_source(path: str, text: str) -> Source:
    notebook = _load(text)
    lines: list[str] = []
    starts = []
    language = _field(notebook, "metadata", "kernelspec", "language")
    language = language or _field(notebook, "metadata", "language_info", "name")
    for number, cell in enumerate(_cells(notebook), 1):
        code = _code(cell, number, language)
        if code is not None:
            starts.append((len(lines) + 1, number))
            lines += _python_lines(code)
    return Source(path, "".join(f"{line}\n" for line in lines), tuple(starts))


def _load(text: str) -> object:
    if not text.strip():
        return {"cells": []}  # as an editor leaves a new notebook
    if "[" * 1000 in text:
        raise Unreadable("the notebook's JSON is nested too deeply")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Unreadable(f"the notebook is not valid JSON: {cause.lower()}", error.lineno, error.colno) from None
    except RecursionError:
        raise Unreadable("the notebook's JSON is nested too deeply") from None
    except ValueError:
        raise Unreadable("the notebook's JSON holds a number that is too long") from None


def _field(value: object, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _names_python(language: object) -> bool:
    return not isinstance(language, str) or not language or "python" in language.lower()


def _cells(notebook: object) -> list[object]:
    cells, sheets = _field(notebook, "cells"), _field(notebook, "worksheets")
    if cells is None and isinstance(sheets, list) and sheets:
        cells = _field(sheets[0], "cells")  # nbformat 3
    if not isinstance(cells, list):
        raise Unreadable("the notebook has no list of cells")
    return cells


def _code(cell: object, number: int, language: object) -> str | None:
    """None unless it is Python. A cell's own language goes before the notebook's."""
    if not isinstance(cell, dict):
        raise Unreadable("the cell is not a JSON object", cell=number)
    language = _field(cell, "metadata", "vscode", "languageId") or language
    if cell.get("cell_type") != "code" or not _names_python(language):
        return None
    code = cell.get("source", cell.get("input")) or ""
    if isinstance(code, list) and all(isinstance(part, str) for part in code):
        code = "".join(code)
    if not isinstance(code, str):
        raise Unreadable("the cell's source is not text", cell=number)
    return with_plain_line_ends(code.removeprefix("\ufeff"))


def _python_lines(code: str) -> list[str]:
    lines = code.split("\n")
    magic = _CELL_MAGIC.match(code)
    if magic is not None and magic[1] not in _PYTHON_CELL_MAGICS:
        return [""] * len(lines)
    state = _LineState()
    in_escape = False
    for index, line in enumerate(lines):
        if in_escape:
            lines[index] = ""
        elif state.starts_statement:
            lines[index] = _without_ipython(line)
        is_escape = in_escape or (lines[index] != line and not lines[index].endswith("\\"))
        in_escape = is_escape and line.endswith("\\")
        state.read(lines[index])
    return _dedented(lines)


def _without_ipython(line: str) -> str:
    """A line of Python for a line that starts a statement. What is kept stays in its column."""
    code = line.lstrip(" \t")
    indent = line[: len(line) - len(code)]
    if start := _statement_after_magic(code, 0):
        keyword = _BLOCK_KEYWORD.match(code, start)  # which cannot follow a `;`
        lead, start = (keyword[0], keyword.end()) if keyword else ("0;", start)
        return indent + lead.ljust(start) + code[start:]
    if _ESCAPE.match(code) or _BARE_MAGIC.match(code):
        return f"{indent}pass" if indent else ""
    if capture := _CAPTURE.match(code):
        start = _statement_after_magic(code, capture.end(1))
        return indent + (capture[1].ljust(start) + code[start:] if start else f"{capture[1]}...")
    return line


def _statement_after_magic(code: str, offset: int) -> int | None:
    """Where the Python starts in `%timeit -n 3 run()`."""
    while (magic := _MAGIC.match(code, offset)) and magic[1] in _RUNNERS:
        offset = magic.end()
        while _OPTION.match(code, offset) and (option := _WORD.match(code, offset)):
            value = _WORD.match(code, option.end()) if _takes_next_word(option[0].rstrip(), magic[1]) else None
            offset = (value or option).end()
        if offset < len(code) and not _ESCAPE.match(code, offset) and not _BARE_MAGIC.match(code, offset):
            return None if code[offset] == "#" else offset
    return None


def _takes_next_word(option: str, magic: str) -> bool:
    """`-n` and `-qn` do, but not `-n3`."""
    if option.startswith("--"):
        return option == "--breakpoint"
    return next((at for at, letter in enumerate(option) if letter in _RUNNERS[magic]), None) == len(option) - 1


def _dedented(lines: list[str]) -> list[str]:
    """IPython takes the indentation of a cell's first line off every line."""
    first = next((line for line in lines if line.strip() and not line.lstrip().startswith("#")), "")
    indent = first[: len(first) - len(first.lstrip(" \t"))]
    return [line.removeprefix(indent) for line in lines] if indent else lines


class _LineState:
    """Whether the next line is inside a string or brackets, where `%` and `!` are Python's own."""

    def __init__(self) -> None:
        self.quote = ""
        self.depth = 0
        self.continues = False

    @property
    def starts_statement(self) -> bool:
        return not (self.quote or self.depth or self.continues)

    def read(self, line: str) -> None:
        self.continues = line.endswith("\\")
        for lexeme in _LEXEME.findall(line):
            if self.quote:
                self.quote = "" if lexeme.startswith(self.quote) else self.quote
            elif lexeme == "#":
                self.continues = False
                break
            elif lexeme[0] in "\"'":
                self.quote = lexeme
            elif lexeme in "([{":
                self.depth += 1
            elif lexeme in ")]}":
                self.depth = max(self.depth - 1, 0)
        if len(self.quote) == 1 and not self.continues:
            self.quote = ""
