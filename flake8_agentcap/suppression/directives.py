"""The comments by which a file silences findings: `noqa`, and `agentcap: ignore[CODE] reason`."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from flake8_agentcap.frontend import Comment, FrontEnd, Span, Unreadable
from flake8_agentcap.source import Source
from flake8_agentcap.suppression import noqa
from flake8_agentcap.verdict import Finding

_IGNORE = re.compile(r"(?:#|//|/\*+)\s*agentcap:\s*ignore\b(?:\s*\[(?P<codes>[^\]]*)\])?(?P<reason>.*)", re.DOTALL)
_HAS_IGNORE = re.compile(r"agentcap:\s*ignore")
_OURS = re.compile(r"agentcap:\s*ignore|(?i:noqa:[^\n]{0,200}?AGC)")


class Directive(NamedTuple):
    line: int  # in `Source.text`
    is_noqa: bool
    codes: tuple[str, ...]  # of a `noqa`, prefixes
    reason: str

    def names(self, code: str) -> bool:
        return code.startswith(self.codes) if self.is_noqa else code in self.codes


class Directives:
    def __init__(self, source: Source, front_end: FrontEnd) -> None:
        self.source, self._front_end, self._language = source, front_end, front_end.language
        self._has_noqa = "noqa" in source.text.lower()

    def silencing(self, finding: Finding) -> Iterator[Directive]:
        spot = self.source.line_of(finding.place.cell, finding.place.line), finding.place.column - 1
        return (directive for directive in self._reaching(spot) if directive.names(finding.code))

    @cached_property
    def written(self) -> list[tuple[Directive, Comment]]:
        """Those that are addressed to agentcap. Text in a string is none."""
        try:
            comments = self._front_end.comments(self.source, _OURS) if _OURS.search(self.source.text) else []
        except Unreadable:
            return []
        return [(found, comment) for comment in comments if (found := self._read(comment))]

    def stands_alone(self, comment: Comment) -> bool:
        line, column = comment.start
        return self._lines[line - 1][:column].strip() in ("", "?", ":")  # as Prettier lays out a conditional

    def _reaching(self, spot: tuple[int, int]) -> Iterator[Directive]:
        yield from (directive for directive, (start, end) in self._covering.get(spot[0], ()) if start <= spot < end)
        if self._has_noqa and (found := self._noqa_in(*self._noqa_lines.searched(*spot))):
            yield found
        if self._is_silenced:
            yield Directive(0, True, ("",), "")

    def _read(self, comment: Comment) -> Directive | None:
        if (found := _IGNORE.match(comment.text)) is None:
            return self._noqa_in(comment.start[0], comment.text)
        codes = (found["codes"] or "").upper().replace(",", " ").split()
        return Directive(comment.start[0], False, tuple(codes), _trimmed(found["reason"]))

    def _noqa_in(self, first_line: int, text: str) -> Directive | None:
        if (found := noqa.read(text, self._language)) is None:
            return None
        codes, reason, offset = found
        return Directive(first_line + text.count("\n", 0, offset), True, codes, _trimmed(reason))

    @cached_property
    def _covering(self) -> dict[int, list[tuple[Directive, Span]]]:
        """The `ignore` comments, by each line that they reach."""
        found: dict[int, list[tuple[Directive, Span]]] = {}
        for directive, comment in self.written if _HAS_IGNORE.search(self.source.text) else ():
            for start, end in comment.below if not directive.is_noqa and self.stands_alone(comment) else ():
                for line in range(start[0], end[0] + 1):
                    found.setdefault(line, []).append((directive, (start, end)))
        return found

    @cached_property
    def _is_silenced(self) -> bool:
        return self._has_noqa and noqa.silences_file(self.source.text, self._language)

    @cached_property
    def _lines(self) -> list[str]:
        return self.source.text.split("\n")

    @cached_property
    def _noqa_lines(self) -> noqa.Lines:
        return noqa.Lines(self.source.text, self._language)


def _trimmed(reason: str) -> str:
    """Without the marks that set it off from the codes."""
    return " ".join(reason.removesuffix("*/").split()).lstrip(" #/*:;,.-\u2013\u2014")
