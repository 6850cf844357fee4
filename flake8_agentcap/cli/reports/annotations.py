"""What the formats for CI systems share. They know files and lines, and nothing of a notebook's cells."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flake8_agentcap.cli.checker import UNREADABLE
from flake8_agentcap.cli.documents import Documents, shown
from flake8_agentcap.verdict import Finding, Place, Verdict


class Spot(NamedTuple):
    """A place in the file as it is stored."""

    path: str  # from the root of the checkout
    line: int
    columns: tuple[int, int] | None  # the first, and the one after the last
    prefix: str = ""  # for the message, to name the cell


def spot(place: Place, documents: Documents) -> Spot:
    path = checkout_path(place.path)
    if place.cell is None:
        return Spot(path, place.line, (place.column, place.column + max(place.width, 1)))
    document = documents.get(place.path)
    lines = document.stored_lines.get(place.cell, [1]) if document else [1]
    line = lines[min(place.line, len(lines)) - 1]
    return Spot(path, line, None, f"cell {place.cell}, line {place.line}: ")


def checkout_path(path: str) -> str:
    """A job may run in a folder of the checkout, but its annotations are placed from the root."""
    root = os.environ.get("GITHUB_WORKSPACE") or os.environ.get("CI_PROJECT_DIR")
    if root and path.startswith(prefix := os.path.join(os.path.realpath(root), "")):
        return path[len(prefix) :].replace(os.sep, "/")
    return shown(path)


def is_error(finding: Finding) -> bool:
    return finding.verdict is Verdict.UNCAPPED or finding.code == UNREADABLE


def with_fingerprints(findings: Sequence[Finding]) -> Iterator[tuple[Finding, str]]:
    """Each fingerprint is unique in the report, and survives moved lines and reformatting."""
    twins: Counter[tuple[str, ...]] = Counter()
    for finding in findings:
        key = (checkout_path(finding.place.path), finding.code, finding.subject)
        twins[key] += 1
        identity = "\0".join((*key, str(twins[key])))
        yield finding, hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()[:32]
