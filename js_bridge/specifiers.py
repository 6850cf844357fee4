"""Module specifiers: their plain form, and finding them without a parser."""

import re

from flake8_agentcap.npm import published

_GAP = r"(?:\s++|/\*[^*]{0,300}+(?:\*(?!/)[^*]{0,300}+){0,20}+\*/|//[^\n]{0,300}+\n){0,40}+"
# The closing quote is only looked at, so that a stray quote in a comment cannot swallow a real import.
_QUOTED = r"""["'`](?=([^"'`\n]{1,500}+)["'`])"""
# One pattern for each keyword: a literal start is searched for several times faster than a choice.
_IMPORTS = [
    re.compile(rf"from{_GAP}{_QUOTED}"),
    re.compile(rf"import{_GAP}(?:\({_GAP})?{_QUOTED}"),
    re.compile(rf"require{_GAP}\({_GAP}{_QUOTED}"),
]
_INDIRECT = [re.compile(rf"{keyword}\s*+\({_GAP}[^\"'`]") for keyword in ("import", "require")]
_ANY_SPECIFIER = re.compile(r"""["'`](?=([\w@#$~.][\w@#$~^.:/+-]{0,200}+)["'`])""")


def plain(specifier: str) -> str:
    """`node:fs` is `fs`; Deno's `npm:ai@5/rsc` and `https://esm.sh/ai@5/rsc` are `ai/rsc`."""
    found = published(specifier) if ":" in specifier else None
    return found.module if found else specifier.removeprefix("node:")


def imported_modules(text: str) -> list[str]:
    patterns = _IMPORTS
    if "createRequire" in text or any(pattern.search(text) for pattern in _INDIRECT):
        # The specifier is in a constant, or the loader has another name.
        patterns = [*_IMPORTS, _ANY_SPECIFIER]
    return list(dict.fromkeys(plain(match[1]) for pattern in patterns for match in pattern.finditer(text)))
