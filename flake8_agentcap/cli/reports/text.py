"""The default report: one finding a line, under up to three headings."""

from collections.abc import Iterator, Sequence

from flake8_agentcap.cli import console
from flake8_agentcap.cli.checker import UNREADABLE
from flake8_agentcap.cli.console import Palette, plain
from flake8_agentcap.cli.documents import Documents, shown
from flake8_agentcap.verdict import Finding, Place, Verdict

NOTHING_FOUND = "no uncapped agent loops found\n"
_UNCAPPED = "Uncapped agent loops found:"
_WEAK = "Weak safeguards found:"
_UNCHECKED = "Files that could not be checked:"
_NO_COLOUR = Palette()


def render(findings: Sequence[Finding], _documents: Documents) -> str:
    palette = console.palette()
    blocks = [
        "".join([f"{palette.paint('bold', heading)}\n", *(f"{line(finding, palette)}\n" for finding in members)])
        for heading, members in sections(findings)
    ]
    return "\n".join(blocks) or NOTHING_FOUND


def sections(findings: Sequence[Finding]) -> Iterator[tuple[str, list[Finding]]]:
    for heading in (_UNCAPPED, _WEAK, _UNCHECKED):
        if members := [finding for finding in findings if _heading(finding) == heading]:
            yield heading, members


def line(finding: Finding, palette: Palette = _NO_COLOUR) -> str:
    return f"{location(finding.place)}: {palette.paint(colour(finding), finding.code)} {plain(finding.message)}"


def location(place: Place) -> str:
    cell = "" if place.cell is None else f"cell {place.cell}:"
    path = plain(shown(place.path))
    # GitHub Actions takes a line that starts with `::` for a command.
    return f"{'./' if path.lstrip().startswith(':') else ''}{path}:{cell}{place.line}:{place.column}"


def colour(finding: Finding) -> str:
    return "yellow" if _heading(finding) == _WEAK else "red"


def _heading(finding: Finding) -> str:
    if finding.code == UNREADABLE:
        return _UNCHECKED
    return _UNCAPPED if finding.verdict is Verdict.UNCAPPED else _WEAK
