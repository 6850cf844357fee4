"""What git ignores. Git itself is asked, since only it knows what is tracked; without it, pathspec reads the rules."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, Protocol

_GIT_TIMEOUT = 60  # seconds
_LIST_IGNORED = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
# A hook sets these for its own repository.
_REPOSITORY_VARIABLES = ("GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX")
_NAMED_GROUP = re.compile(r"\(\?P<\w+>")


class Ignores(Protocol):
    def ignores(self, path: str) -> bool | None:
        """None where it has no say. The path is absolute, and a folder's ends with the separator."""


class GitAnswer:
    def __init__(self, prefix: str, listed: Iterable[str]) -> None:
        self._ignored = {prefix + path.replace("/", os.sep) for path in listed}

    def ignores(self, path: str) -> bool:
        return path in self._ignored


def ask_git(prefix: str) -> GitAnswer | None:
    """For the repository at that folder. None where git is missing, or cannot read it."""
    import subprocess

    # A checkout's own settings must start no program: neither a file monitor, nor a fetch.
    command = ["git", f"--git-dir={prefix}.git", f"--work-tree={prefix}", "-c", "core.fsmonitor=", *_LIST_IGNORED]
    environment = {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}
    try:
        listed = subprocess.check_output(
            command,
            cwd=prefix,
            env=environment | {"GIT_ALLOW_PROTOCOL": "none"},
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_GIT_TIMEOUT,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return GitAnswer(prefix, filter(None, os.fsdecode(listed).split("\0")))


class _Rule(NamedTuple):
    pattern: str  # a regular expression, which also matches all that is below what it names
    ignores: bool  # False for a rule that starts with "!"
    by_name: bool  # it holds at any depth
    names_content: bool  # it ends with `/**`
    folders_only: bool

    def matches(self, path: str, name: str) -> bool:
        """The walk has judged the entry's folders already, so only a match of the entry itself counts."""
        if self.by_name:
            return re.search(self.pattern, name) is not None
        if self.names_content:
            is_of_kind = path.endswith("/") or not self.folders_only
            return is_of_kind and re.search(self.pattern, path.rstrip("/")) is not None
        found = re.search(self.pattern, path)
        return found is not None and found.end() == len(path)


class Rules:
    """One file of rules, for the folder `prefix`."""

    def __init__(self, prefix: str, text: str) -> None:
        self._start = len(prefix)
        self._rules = [rule for line in reversed(text.splitlines()) if (rule := _rule(line))]
        # Most entries match no rule, and one search for all of them says so several times sooner.
        self._any_name = _either(rule for rule in self._rules if rule.by_name)
        self._any_path = _either(rule for rule in self._rules if not rule.by_name)

    def ignores(self, path: str) -> bool | None:
        path = path[self._start :].replace(os.sep, "/")
        name = path[path.rfind("/", 0, -1) + 1 :]
        if not self._any_name.match(name) and not self._any_path.match(path):
            return None
        return next((rule.ignores for rule in self._rules if rule.matches(path, name)), None)


@lru_cache(maxsize=4096)  # Most projects start from the same few templates.
def _rule(line: str) -> _Rule | None:
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    try:
        pattern, ignores = GitIgnoreSpecPattern.pattern_to_regex(line)
    except ValueError:
        return None  # as git passes over a rule that it cannot read
    if pattern is None:
        return None
    glob = line.rstrip().removesuffix("/")
    by_name = "/" not in glob or not pattern.startswith("^")
    return _Rule(pattern, bool(ignores), by_name, glob.endswith("/**"), glob != line.rstrip())


def _either(rules: Iterable[_Rule]) -> re.Pattern[str]:
    patterns = (rule.pattern if rule.pattern.startswith("^") else f".*{rule.pattern}" for rule in rules)
    return re.compile(_NAMED_GROUP.sub("(?:", "|".join(patterns)) or "(?!)")
