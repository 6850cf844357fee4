"""The newest release that a version range allows, in the notations of PEP 440, Poetry and npm."""

import re

Release = tuple[int, int, int]

ANY = 999_999  # stands for the highest number that will ever be released in that position
NEWEST: Release = (ANY, ANY, ANY)

# What follows the numbers is dropped, so a pre-release counts as its release.
_CLAUSE = re.compile(r"(===?|~=|~>|!=|<=|>=|[<>=^~])?\s*v?(\d{1,9}(?:\.\d{1,9})*)(\.[*xX])?[^\s,<>=]*")
_RANGE_START = re.compile(r"[\s(]*[=~!<>^]*\s*v?\d")


def release(version: str) -> Release | None:
    """The numbers of one version; None for a link, a tag and the like."""
    found = _CLAUSE.match(version)
    return _pad(_numbers(found[2]), 0) if found and not found[1] else None


def newest_allowed(text: str, *, npm: bool) -> Release:
    """`NEWEST` where nothing limits it. For npm, `1.2` means `1.2.*`; elsewhere, `1.2.0`."""
    return max(_newest_of_all(alternative, npm) for alternative in re.split(r"\|\|?", text))


def _newest_of_all(clauses: str, npm: bool) -> Release:
    if not _RANGE_START.match(clauses):
        return NEWEST
    if " - " in clauses:
        clauses = "<=" + clauses.partition(" - ")[2]
    newest = NEWEST
    excluded = []
    for operator, digits, wildcard in _CLAUSE.findall(clauses):
        numbers = _numbers(digits)
        fill = ANY if wildcard or npm else 0
        if operator == "!=":
            excluded.append((_pad(numbers, 0), _pad(numbers, fill)))
        else:
            newest = min(newest, _ceiling(operator, numbers, fill))
    for lowest, highest in sorted(excluded, reverse=True):
        if lowest <= newest <= highest:
            newest = _before(lowest)
    return newest


def _ceiling(operator: str, numbers: list[int], fill: int) -> Release:
    match operator:
        case ">" | ">=":
            return NEWEST
        case "<":
            return _before(_pad(numbers, 0))
        case "^":
            fixed = next((index + 1 for index, number in enumerate(numbers) if number), len(numbers))
            return _pad(numbers[:fixed], ANY)
        case "~" | "~>":
            return _pad(numbers[:2], ANY)
        case "~=":
            return _pad(numbers[:-1] or numbers, ANY)
        case _:
            return _pad(numbers, fill)


def _before(version: Release) -> Release:
    numbers = list(version)
    while numbers and not numbers[-1]:
        numbers.pop()
    return _pad([*numbers[:-1], numbers[-1] - 1], ANY) if numbers else version


def _numbers(digits: str) -> list[int]:
    return [int(number) for number in digits.split(".")]


def _pad(numbers: list[int], fill: int) -> Release:
    major, minor, patch = [*numbers, fill, fill][:3]
    return major, minor, patch
