"""The other names that a function or class gets where it is mentioned, judged from the text around the mention."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from flake8_agentcap.project.outline import Outline

CALL = re.compile(r"\s*+(?:<[^\n()]{0,200}>)?(?:\?\.|!)?\(")
_RENAMED = re.compile(
    r"\s++as\s++(?!any\b|unknown\b|const\b|typeof\b)([\w$]++)|:\s*+([\w$]++)[^{}()]{0,300}+\}\s*+[=)]"
)
_ENDS_VALUE = re.compile(r"[ \t]*+(?:[,;)}\]\n{#\[<!]|\Z|\?\?|\|\||//|:\s|(?:as|or|if|else)\b|\.(?:bind|get)\()")
_OWNERS = re.compile(r"(?:[\w$]++\??\.)++$")
_STARTS_VALUE = ("=", "(", ",", "{", "[", ":", "?", "||", "=>", ").", " return", " or", " else", " default", " yield")
_SUBCLASS = re.compile(r"\bclass\s++([\w$]*+)\s*+(?:\(|.*\bextends\b)")
_ASSIGNED = re.compile(r"(?<![\w$])(\.?[\w$]++)\s*+(?::[^=]{0,100}+)?(?:\?\?|\|\|)?=(?![=>])")
_KEY = re.compile(r"""([\w$]++)["']?:\s*+$""")
_LATER_ARGUMENT = re.compile(r"(?<![\w$])(?!cast\()[\w$]++\([^(){}=]*,\s*+$")
_TYPE = re.compile(r"(?:[\w\]]\[[^\]]*+|[\w?]:\s*+)$")
# Their functions share names with the methods of models and agents.
_LIBRARY = re.compile(r"(?<![\w$.])(?:asyncio|anyio|trio|subprocess|uvicorn|urllib|ast|JSON|Date|Object|URL)\.$")
_MAX_OPENERS = 2


class Alias(NamedTuple):
    name: str
    is_giver: bool = False  # calling it gives the thing
    is_member: bool = False  # reached through an object, so also in files that never import it


def renamed(text: str, end: int) -> str:
    """`b` where the name that ends here is followed by `as b`, or by `: b` in a pattern; else ""."""
    found = _RENAMED.match(text, end)
    return found[1] or found[2] if found else ""


def is_of_the_library(before: str) -> bool:
    """For the text before a name: whether that is a member of a well-known module, as `run` in `asyncio.run`."""
    return before.endswith(".") and _LIBRARY.search(before, max(len(before) - 12, 0)) is not None


def of(outline: Outline, name: str, at: int) -> Iterator[Alias]:
    """For a mention that is not a call."""
    end = at + len(name)
    if new_name := renamed(outline.text, end):
        yield Alias(new_name)
    before = outline.before(at)
    if subclass := _SUBCLASS.search(before) or _SUBCLASS.search(_class_header(outline, at, before)):
        yield Alias(subclass[1] if subclass[1] not in ("", "extends") else "default")
        return
    before = _OWNERS.sub("", before) if before.endswith(".") else before
    code = before.strip()
    if not _ENDS_VALUE.match(outline.text, end) or (code and not f" {code}".endswith(_STARTS_VALUE)):
        return
    if code.startswith(("#", "//", "from ", "import ")) or _LATER_ARGUMENT.search(before):
        return
    is_type = name[:1].isupper() and _TYPE.search(before) is not None
    if key := _KEY.search(before):
        yield from () if is_type else [Alias(key[1], is_member=True)]
    elif code.endswith(("{", ",")) or not code:
        yield Alias(name, is_member=True)
    if not is_type or (code.count(" ") == 0 and "=" not in code):
        yield from receivers(outline, at, opened_by="{" if is_type else "([{=")


def _class_header(outline: Outline, at: int, before: str) -> str:
    """As far as the position, where a class's bases have a line of their own."""
    if "class" not in outline.text[max(at - 200, 0) : at]:
        return ""
    above = next(islice(outline.lines_around(at), 1, 2), None)
    line = "" if above is None else outline.line(above).rstrip()
    return f"{line} {before}" if line and not line.endswith((":", "{")) else ""


def receivers(outline: Outline, at: int, opened_by: str = "([{=") -> Iterator[Alias]:
    """The variable that the expression at the position is assigned to, or the function that returns it."""
    lines = outline.lines_around(at)
    next(lines)
    before = outline.before(at).strip()
    openers = (outline.line(start).rstrip() for start in islice(lines, _MAX_OPENERS))
    while True:
        if before.startswith(("return", "yield")):
            names = map(outline.function_at, outline.lines_around(at))
            yield Alias(next(filter(None, names), ""), is_giver=True, is_member=True)
            return
        if before.startswith(("export default", "module.exports =")):
            yield Alias("default")
            return
        if assigned := list(_ASSIGNED.finditer(before))[-2:]:
            for found in assigned:
                is_member = before[found.start() - 1 : found.start()] == "."
                yield Alias(found[1].lstrip("."), "=>" in before or "lambda" in before, is_member)
            return
        is_continued = before.startswith(("?", ":", "||"))
        before = next(openers, "")
        if not before or before.startswith(("from ", "import ")) or not (is_continued or before[-1] in opened_by):
            return
