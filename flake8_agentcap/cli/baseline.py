"""The findings that a project has accepted for now.

An entry names a file, a code and a subject, and no position. Its `digest` of the call's words only tells which of
several twins is the new one: a finding whose call was edited still matches.
"""

import hashlib
import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flake8_agentcap.cli.atomic import replace_file
from flake8_agentcap.cli.checker import UNREADABLE, Checker
from flake8_agentcap.cli.console import counted
from flake8_agentcap.cli.discovery import Targets
from flake8_agentcap.cli.documents import Documents, shown
from flake8_agentcap.cli.errors import CommandError
from flake8_agentcap.project.files import read_bytes
from flake8_agentcap.verdict import Finding

VERSION = 1
_STALE_ENTRIES_SHOWN = 10
_LONGEST_CALL_LINES = 40
_TOKEN = re.compile(r"\w+|[()\[\]{}]")


class _Entry(NamedTuple):
    path: str  # from the baseline's folder, with `/`
    code: str
    subject: str
    digest: str


class Baseline:
    def __init__(self, name: str, entries: Sequence[_Entry]) -> None:
        self.name = name
        self.entries = entries
        self._folder = os.path.realpath(os.path.dirname(os.path.abspath(name)))
        self._digests: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for entry in entries:
            self._digests[entry[:3]].append(entry.digest)

    def new(self, findings: Sequence[Finding], documents: Documents) -> list[Finding]:
        """The findings that no entry accounts for."""
        new = set()
        for key, twins in self._grouped(findings).items():
            unused = list(self._digests.get(key, ()))
            if len(twins) <= len(unused):
                continue
            unmatched = []
            for finding in twins:
                if unused and (digest := _digest(finding, documents)) in unused:
                    unused.remove(digest)
                else:
                    unmatched.append(finding)
            new.update(unmatched[len(unused) :])
        return [finding for finding in findings if finding in new]

    def staleness(self, findings: Sequence[Finding], targets: Targets, checker: Checker) -> Iterator[str]:
        """Warnings about the entries that this scan could have matched and did not."""
        found = self._grouped(findings)
        unread = tuple(finding.place.path for finding in findings if finding.code == UNREADABLE)
        covers = targets.coverage()
        stale = []
        for key, digests in sorted(self._digests.items()):
            path, code = self.absolute(key[0]), key[1]
            if (surplus := len(digests) - len(found.get(key, ()))) > 0 and covers(path) and not path.startswith(unread):
                settings = checker.settings_for(path)
                if settings.reports(code, path) and (settings.strict or code != "AGC007"):
                    stale += [f"stale baseline entry: {shown(path)}: {code} {key[2]}".rstrip()] * surplus
        yield from stale[:_STALE_ENTRIES_SHOWN]
        if stale:
            entries = counted(len(stale), "stale entry", "stale entries")
            yield f"{self.name} has {entries}; run with --write-baseline to update it"

    def absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self._folder, path))

    def key(self, finding: Finding) -> tuple[str, str, str]:
        folder, name = os.path.split(finding.place.path)
        path = os.path.relpath(os.path.join(os.path.realpath(folder), name), self._folder)
        return path.replace(os.sep, "/"), finding.code, finding.subject

    def _grouped(self, findings: Sequence[Finding]) -> dict[tuple[str, ...], list[Finding]]:
        groups: dict[tuple[str, ...], list[Finding]] = defaultdict(list)
        for finding in findings:
            groups[self.key(finding)].append(finding)
        return groups


def read(name: str) -> Baseline:
    try:
        data = read_bytes(name)
    except FileNotFoundError:
        raise CommandError(f"no such baseline: {name}; make one with --write-baseline") from None
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}") from None
    try:
        stored = json.loads(data)
        if stored["version"] != VERSION:
            raise CommandError(f"{name} has baseline version {stored['version']!r}; this agentcap reads {VERSION}")
        entries = [_Entry(*(entry[field] for field in _Entry._fields)) for entry in stored["entries"]]
        if all(isinstance(value, str) and "\0" not in value for entry in entries for value in entry):
            return Baseline(name, entries)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        if b"\n<<<<<<< " in data or data.startswith(b"<<<<<<< "):
            raise CommandError(
                f"{name} holds a merge conflict; resolve it, or delete the file and write it anew"
            ) from None
        if isinstance(error, json.JSONDecodeError):
            raise CommandError(f"{name} is not an agentcap baseline: {error.msg} on line {error.lineno}") from None
    raise CommandError(f"{name} is not an agentcap baseline")


def write(name: str, findings: Sequence[Finding], documents: Documents, targets: Targets) -> None:
    """Entries for files outside the scanned paths are kept. A file that is no baseline is never overwritten."""
    old = Baseline(name, ()) if not os.path.exists(name) or _is_empty_file(name) else read(name)
    covers = targets.coverage()
    entries = [entry for entry in old.entries if not covers(old.absolute(entry.path))]
    entries += [_Entry(*old.key(finding), _digest(finding, documents)) for finding in findings]
    # One entry a line, so that changes to it merge.
    lines = ",".join(f"\n    {json.dumps(entry._asdict())}" for entry in sorted(entries))
    try:
        replace_file(name, f'{{\n  "version": {VERSION},\n  "entries": [{lines}\n  ]\n}}\n'.encode())
    except OSError as error:
        raise CommandError(f"cannot write {name}: {error.strerror}") from None


def _is_empty_file(name: str) -> bool:
    return os.path.isfile(name) and not os.path.getsize(name)


def _digest(finding: Finding, documents: Documents) -> str:
    """Of the words from the reported spot to the bracket that closes there, which formatters leave alone."""
    words = []
    if (document := documents.get(finding.place.path)) is not None:
        line = document.line_of(finding.place)
        code = "\n".join(document.lines[line - 1 : line - 1 + _LONGEST_CALL_LINES])[finding.place.column - 1 :]
        depth = 0
        for found in _TOKEN.finditer(code):
            if found[0] in "([{":
                depth += 1
            elif found[0] not in ")]}":
                words.append(found[0])
            elif (depth := depth - 1) <= 0:
                break
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:8]
