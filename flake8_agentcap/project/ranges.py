"""Version ranges in the notations of PEP 440, Poetry and npm. packaging and node-semver say what each allows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Literal, NamedTuple

Release = tuple[int, int, int]
Notation = Literal["pep440", "poetry", "npm"]

ANY = 999_999  # stands for the highest number that will ever be released in that position
NEWEST: Release = (ANY, ANY, ANY)

_VERSION = re.compile(r"v?(\d{1,9}(?:\.\d{1,9})*)[\w.+-]*")
_POETRY_CLAUSE = re.compile(r"([<>=!~^]*)\s*([\w.*+!-]+)")
_MAX_LENGTH = 256


class Range(NamedTuple):
    """The versions that all of its parts allow. A part that names no versions, such as a tag or a link, allows all."""

    parts: tuple[tuple[Notation, str], ...] = ()

    @classmethod
    def of(cls, notation: Notation, text: str) -> Range:
        return cls(((notation, text),) if len(text) <= _MAX_LENGTH else ())

    def __and__(self, other: Range) -> Range:
        return Range(self.parts + other.parts)

    def allows(self, version: str) -> bool:
        return all(_allows(notation, text, version) for notation, text in self.parts)

    @property
    def newest(self) -> Release | None:
        """None where the parts exclude one another. A pre-release counts as its release."""
        return _newest(self)


def release(version: str) -> Release | None:
    """The numbers of one version; None for a link, a tag and the like."""
    found = _VERSION.match(version)
    return _padded(_numbers(found[1]), 0) if found else None


def dotted(version: Release) -> str:
    return ".".join(map(str, version))


@cache
def _newest(within: Range) -> Release | None:
    candidates = {dotted(NEWEST), *(edge for _, text in within.parts for edge in _edges(text))}
    allowed = (release(version) for version in candidates if within.allows(version))
    return max(filter(None, allowed), default=None)


def _edges(text: str) -> Iterator[str]:
    """Where a range can end: at a version that it names, just before that, or at the end of its series."""
    for found in _VERSION.finditer(text):
        numbers = _numbers(found[1])[:3]
        if not found[0].endswith((".", "x", "X")):
            yield found[0].removeprefix("v")
        yield dotted(_padded(numbers, 0))
        yield from (dotted(_padded(numbers[:length], ANY)) for length in (1, 2))
        while numbers and not numbers[-1]:
            numbers.pop()
        if numbers:
            yield dotted(_padded([*numbers[:-1], numbers[-1] - 1], ANY))


def _allows(notation: Notation, text: str, version: str) -> bool:
    if notation == "poetry":
        alternatives = (_POETRY_CLAUSE.findall(part) for part in re.split(r"\|\|?", text))
        return any(all(_poetry_allows(sign, written, version) for sign, written in clauses) for clauses in alternatives)
    return _npm_allows(text, version) if notation == "npm" else _pep440_allows(text, version)


def _pep440_allows(text: str, version: str) -> bool:
    from packaging.specifiers import InvalidSpecifier, SpecifierSet
    from packaging.version import InvalidVersion

    try:
        return SpecifierSet(text).contains(version, prereleases=True)
    except InvalidSpecifier:
        return True
    except InvalidVersion:
        return False


def _npm_allows(text: str, version: str) -> bool:
    from nodesemver import make_range

    try:
        allowed = make_range(text, loose=False)
    except ValueError:
        return True
    with suppress(ValueError):
        return bool(allowed.test(version, include_prerelease=True))
    return False


def _poetry_allows(operator: str, written: str, version: str) -> bool:
    """Poetry has npm's `^` and `~` beside the operators of PEP 440, and a bare version is exact."""
    if operator in ("^", "~") and (found := _VERSION.match(written)) and (numbers := release(version)):
        return _npm_allows(operator + found[1], dotted(numbers))
    return _pep440_allows(("==" if operator in ("", "=") else operator) + written, version)


def _numbers(digits: str) -> list[int]:
    return [int(number) for number in digits.split(".")]


def _padded(numbers: list[int], fill: int) -> Release:
    major, minor, patch = [*numbers, fill, fill][:3]
    return major, minor, patch
