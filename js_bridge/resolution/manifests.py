"""Reading `package.json` and `tsconfig.json`. Whatever is malformed counts as absent."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator, Mapping

from flake8_agentcap.frontend import FileTree

Manifest = Mapping[str, object]

_STRING = r'("(?:[^"\\]++|\\.)*+"?)'
_COMMENT = re.compile(_STRING + r"|//[^\n]*+|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TRAILING_COMMA = re.compile(_STRING + r"|,(?=\s*+[}\]])", re.DOTALL)


def read_manifest(tree: FileTree, path: str) -> Manifest | None:
    """JSON that may have comments and trailing commas. None where there is no such file."""
    text = tree.manifest(path)
    if text is None:
        return None
    text = text.removeprefix("\ufeff")
    return _loads(text) or _loads(_TRAILING_COMMA.sub(r"\1", _COMMENT.sub(r"\1", text)))


def _loads(text: str) -> Manifest:
    try:
        return table(json.loads(text, strict=False))
    except (ValueError, RecursionError):
        return {}


def table(value: object) -> Manifest:
    return value if isinstance(value, dict) else {}


def strings(value: object) -> Iterator[str]:
    """Every string in a value, in order: a path, a list of them, or the branches of conditional exports."""
    stack = [value]
    while stack:
        value = stack.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, list | dict):
            stack += reversed(value.values() if isinstance(value, dict) else value)


def mapped(patterns: Manifest, specifier: str) -> list[str]:
    """What `paths`, `exports` or `imports` makes of a specifier: an exact key wins, then the longest prefix."""
    if specifier in patterns:
        return list(strings(patterns[specifier]))
    for pattern in sorted(patterns, key=lambda key: (-key.find("*"), -len(key))):
        prefix, star, suffix = pattern.partition("*")
        if star and specifier.startswith(prefix) and specifier[len(prefix) :].endswith(suffix):
            middle = specifier[len(prefix) : len(specifier) - len(suffix)]
            return [target.replace("*", middle) for target in strings(patterns[pattern])]
    return []


def join(folder: str, relative: str) -> str:
    return os.path.normpath(os.path.join(folder, relative.replace("\\", "/")))
