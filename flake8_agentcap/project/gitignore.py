"""The rules of one `.gitignore`.

A typical file has 150 rules, and compiling each to a regular expression costs more than walking the project. Nearly
all are a plain name, prefix or suffix, so names are screened with string methods, and globs are compiled late.
"""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

_WILDCARD = re.compile(r"[*?]|\[!?.[^\]]*\]")
_ESCAPE = re.compile(r"\\(.)")


class _Rule(NamedTuple):
    parts: tuple[str, ...]  # one glob for each level of the path; "**" stands for any number of levels
    ignores: bool  # False for a rule that starts with "!"
    folders_only: bool
    head: str  # what the last name must start with
    tail: str  # and end with
    is_plain: bool  # the last name has no wildcard


class GitIgnore:
    def __init__(self, folder: str, text: str) -> None:
        self.folder = folder  # with its closing separator
        self._rules = [rule for line in reversed(text.split("\n")) if (rule := _rule(line))]
        self._names = {rule.head for rule in self._rules if rule.is_plain}
        globs = [rule for rule in self._rules if not rule.is_plain]
        self._tails = tuple({rule.tail for rule in globs if rule.tail})
        self._heads = tuple({rule.head for rule in globs if rule.head and not rule.tail})
        rest = [rule for rule in globs if not rule.head and not rule.tail]
        self._middles = tuple({max(_WILDCARD.split(rule.parts[-1]), key=len) for rule in rest})
        self._unscreened = rest

    def ignores(self, parents: Sequence[str], name: str, is_folder: bool) -> bool | None:
        """What the last rule to match says of the entry; None if none does. `parents` lead to it from `folder`."""
        is_candidate = name in self._names or name.endswith(self._tails) or name.startswith(self._heads)
        if not is_candidate and not any(map(name.__contains__, self._middles)):
            return None
        for parts, ignores, folders_only, head, tail, _ in self._rules if is_candidate else self._unscreened:
            if (folders_only and not is_folder) or not (name.startswith(head) and name.endswith(tail)):
                continue
            if len(parts) == 2 and parts[0] == "**":
                if fnmatchcase(name, parts[1]):
                    return ignores
            elif _matches(parts, (*parents, name)):
                return ignores
        return None


@lru_cache(maxsize=4096)  # Most projects start from the same few templates.
def _rule(line: str) -> _Rule | None:
    line = line.removesuffix("\r")
    stripped = line.rstrip(" ")
    line = stripped + " " if stripped.endswith("\\") and stripped != line else stripped
    if line.startswith("#"):
        return None
    ignores = not line.startswith("!")
    line = line.removeprefix("!")
    folders_only = line.endswith("/")
    line = line.removesuffix("/")
    if not line:
        return None
    if "\\" in line:
        line = _ESCAPE.sub(lambda found: f"[{found[1]}]" if found[1] in "*?[" else found[1], line)
    line = line.replace("[^", "[!")
    parts = line.removeprefix("/").split("/") if "/" in line else ["**", line]
    if parts[-1] == "**":  # everything inside, but not the folder itself
        parts.append("*")
    literals = _WILDCARD.split(parts[-1])
    return _Rule(tuple(parts), ignores, folders_only, literals[0], literals[-1], len(literals) == 1)


def _matches(globs: Sequence[str], names: Sequence[str]) -> bool:
    if globs[0] != "**" and not _name_matches(names[0], globs[0]):
        return False
    reached = {0}  # how many names the globs so far can account for
    for glob in globs:
        if glob == "**":
            reached = set(range(min(reached), len(names) + 1))
        else:
            reached = {count + 1 for count in reached if count < len(names) and _name_matches(names[count], glob)}
            if not reached:
                return False
    return len(names) in reached


def _name_matches(name: str, glob: str) -> bool:
    return fnmatchcase(name, glob) if "*" in glob or "?" in glob or "[" in glob else name == glob
