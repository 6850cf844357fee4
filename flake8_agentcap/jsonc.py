"""JSON that may have comments and trailing commas, as TypeScript, Deno and Bun write it."""

import json
import re
from typing import Any

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_COMMENT = re.compile(_STRING + r"|(//[^\n]*+|/\*.*?(?:\*/|\Z))", re.DOTALL)
_TRAILING_COMMA = re.compile(_STRING + r"|(,)(?=\s*+[}\]])", re.DOTALL)


def loads(text: str) -> Any:
    """Raises `ValueError`, which names the line."""
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError:
        text = _TRAILING_COMMA.sub(_blanked, _COMMENT.sub(_blanked, text))
        return json.loads(text, strict=False) if text.strip() else {}


def _blanked(found: re.Match[str]) -> str:
    return "\n" * found[1].count("\n") + " " if found[1] else found[0]
