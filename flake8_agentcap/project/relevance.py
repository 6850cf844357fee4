"""What the byte filter can find worth a look in a file, and the text that shows it."""

from __future__ import annotations

import re
from typing import NamedTuple

OPEN_LOOP = re.compile(
    r"while(?<![\w$]while)\s*\(|while (?<![\w$]while ).*[:(\\]\s*(?:#.*)?$|while .*: \w"
    r"|for(?<![\w$]for)\s*\((?![^()\n;]*\b(?:of|in)\b)|in (?:\w+\.)?(?:count|cycle|repeat)\(",
    re.MULTILINE,
)
RETRY = re.compile(r"@(?:\w+\.)?(?:retry|on_exception|on_predicate)\b")
TOOL_CALLS = re.compile(r"tool_?[cC]all|tool_?[uU]se|function_?[cC]all")
BY_NAME = re.compile(
    r"[nN]ame[\"'\]]*\s*(?:===?|\]|\)\s*\{\s*case|:\s*\n\s*case)|get\([\w.]*[nN]ame\)|(?:tool|action)\s*(?:===?|\])"
)
_STATE = re.compile(r"class \w*State\w*\b[^\0]{0,3000}?\b(?:[lL]ist|Sequence)\b|Annotation\.Root|new StateSchema")


class Leads(NamedTuple):
    """What is worth looking for in one file."""

    calls: frozenset[str] | None = frozenset()  # callees' last names; None for any, as an agent can be called itself
    loops: bool = False
    recursion: bool = False
    dispatch: bool = False
    state: bool = False

    @property
    def is_empty(self) -> bool:
        return self.calls is not None and not any(self)


EVERYTHING = Leads(None, loops=True, recursion=True, dispatch=True, state=True)


def declares_state(text: str) -> bool:
    return ("State" in text or "Annotation.Root" in text) and _STATE.search(text) is not None
