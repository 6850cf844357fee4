"""What each answer depends on, so that it can be kept until that changes.

A dependency is a text: a source file's path, a search of the project's words, or the name of a group of others.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple, TypeVar

_Answer = TypeVar("_Answer")
_SEARCH, _PART, _GROUP, _FACT = "?", "*", "#", "="
ANY_FILE = _SEARCH
Groups = dict[str, Sequence[str]]
Facts = dict[str, Sequence[str]]  # the value of each, by its name
Answers = dict[Hashable, tuple[Any, str]]  # by its question: an answer, and what it depends on


def search_for(words: Iterable[str]) -> str:
    """Which files hold all these words."""
    return _SEARCH + " ".join(sorted(words))


def words_holding(part: str) -> str:
    """Which words of the project have this in them."""
    return _PART + part


def question_of(fact: str) -> str:
    return fact.partition(" ")[2]


def _digest(text: str) -> str:
    import hashlib

    return hashlib.blake2s(text.encode(errors="backslashreplace"), digest_size=9).hexdigest()


class Dependencies:
    def __init__(self) -> None:
        self.groups: Groups = {}
        self.facts: Facts = {}  # those that were worked out
        self.settled: Answers = {}  # those of an earlier run that surely hold
        self._open: list[set[str]] = [set()]  # of each question that is being answered, the innermost last

    def note(self, dependency: str) -> None:
        self._open[-1].add(dependency)

    def take(self) -> str:
        """All that was noted since the last call."""
        noted, self._open[-1] = self._open[-1], set()
        return self._grouped(noted)

    def remembered(self, answers: Answers, question: Hashable, work_out: Callable[[], _Answer]) -> _Answer:
        """The answer is worked out once, but whoever asks for it depends on all that it did."""
        if (known := answers.get(question)) is None:
            self._open.append(noted := set[str]())
            try:
                known = answers[question] = work_out(), self._grouped(noted)
            finally:
                self._open.pop()
                if known is None:
                    self._open[-1] |= noted
        self.note(known[1])
        answer: _Answer = known[0]
        return answer

    def fact(self, answers: Answers, question: str, work_out: Callable[[], frozenset[str]]) -> frozenset[str]:
        """Likewise for an answer that many need and that seldom changes. They depend on its value alone."""
        if question not in answers and question in self.settled:
            answers[question] = self.settled[question]
        elif question not in answers:
            self._open.append(set())
            try:
                value = work_out()
                name = f"{_FACT}{_digest(repr(sorted(value)))} {question}"
                self.groups[name], self.facts[name] = [self.take()], sorted(value)
                answers[question] = value, name
            finally:
                noted = self._open.pop()
                self._open[-1] |= noted
        return self.remembered(answers, question, work_out)

    def _grouped(self, noted: set[str]) -> str:
        noted.discard("")
        if len(noted) < 2:
            return next(iter(noted), "")
        members = sorted(noted)
        name = _GROUP + _digest("\0".join(members))
        self.groups[name] = members
        return name


class Change(NamedTuple):
    """A source file was edited, added or removed. A file that is not searched has no words here."""

    path: str
    before: Set[str]
    after: Set[str]


class Staleness:
    """Which dependencies the changes affect. `still_holds` is asked about a fact that may have changed."""

    def __init__(
        self,
        groups: Mapping[str, Sequence[str]],
        changes: Sequence[Change],
        still_holds: Callable[[str], bool] = lambda _fact: False,
    ) -> None:
        self._groups, self._still_holds = groups, still_holds
        self._changes = [change for change in changes if change.before != change.after]
        self._differing = {word for change in self._changes for word in change.before ^ change.after}
        self._known = {"": False, ANY_FILE: bool(changes)} | {change.path: True for change in changes}

    def affects(self, dependency: str) -> bool:
        if (found := self._known.get(dependency)) is None:
            found = self._known[dependency] = self._affects(dependency)
        return found

    def _affects(self, dependency: str) -> bool:
        kind, text = dependency[0], dependency[1:]
        if kind == _SEARCH:
            words = set(text.split())
            changes = () if words.isdisjoint(self._differing) else self._changes
            return any((words <= change.before) != (words <= change.after) for change in changes)
        if kind == _PART:
            return any(text in word for word in self._differing)
        if kind not in (_GROUP, _FACT):
            return False
        # Facts come last, since asking about one takes work.
        members = sorted(self._groups.get(dependency, [ANY_FILE]), key=lambda member: member.startswith(_FACT))
        return any(map(self.affects, members)) and not (kind == _FACT and self._still_holds(dependency))


def reachable(groups: Mapping[str, Sequence[str]], dependencies: Iterable[str]) -> set[str]:
    """The dependencies, and all that is in their groups."""
    found = set(dependencies)
    pending = [dependency for dependency in found if dependency in groups]
    while pending:
        new = set(groups[pending.pop()]) - found
        found |= new
        pending += [dependency for dependency in new if dependency in groups]
    return found
