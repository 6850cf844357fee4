"""Text that shows a loop, a retry, a hand-over to a thread or a dispatch of tools."""

import re

# Each starts with a literal, which is found far faster than a choice.
_OPEN_LOOPS = (
    re.compile(r"while(?<![\w$]while)\s*+\("),
    re.compile(r"while(?<![\w$]while)[ \t](?=.{300}|.*(?:[:(\[{,\\]|\band|\bor)[ \t]*+(?:#.*)?$|.*: \w)", re.MULTILINE),
    re.compile(r"do(?<![\w$.]do)\s*+\{"),
    re.compile(r"for(?<![\w$]for)\s*+\((?![^()\n;]*\b(?:of|in)\b)"),
    re.compile(r" in (?:\(\s*+)?(?:\w++\.)?(?:count|cycle|repeat)\("),
)
# Functions that call one of their arguments with those after it, and its position.
HANDED_AT = {"to_thread": 0, "run_in_threadpool": 0, "submit": 0, "run_in_executor": 1}
# Parts of patterns on which the filter and the analysis must agree.
OWN_RECEIVER = r"(?:self|this|cls|[A-Z]\w*+)\."
REST_OF_BRACKETED_CALLEE = r"[^\n(]{0,100}?\)\("  # as after `query` in `(query as Ask)(`
RETRY = re.compile(r"@(?:\w+\.)?(?:retry|on_exception|on_predicate)\b")
_TOOL_CALLS = (re.compile(r"tool_?(?:[cC]all|[uU]se)"), re.compile(r"function_?[cC]all"))
# What follows a tool's name where it is compared, switched on or looked up.
_CHOSEN = (
    r"""(?:["']\s*+\])?+(?:\s*+(?:===?\s*+[rbu]?["'`\d]|\)\s*+\{\s*+(?:case|/[/*])|:\s*\n\s*+(?:case|#))"""
    r"|(?: as [^\]\n]{1,80}+)?!?\s*+\])"
)
_BY_NAME = (
    *(re.compile(word + _CHOSEN) for word in ("ame(?<=[nN]ame)", "tool", "action")),
    re.compile(r"""\.get\(\s*+(?=\w)[\w.\[\]"'\s]{0,100}?[nN]ame["'\s\]]*+[,)]"""),
)


def hands_over(text: str) -> bool:
    return any(f"{name}(" in text for name in HANDED_AT)


def has_open_loop(text: str) -> bool:
    """One that does not go through a collection."""
    return any(pattern.search(text) for pattern in _OPEN_LOOPS)


def names_tool_calls(text: str) -> bool:
    return any(pattern.search(text) for pattern in _TOOL_CALLS)


def chooses_by_name(text: str) -> bool:
    return any(pattern.search(text) for pattern in _BY_NAME)
