"""A proof program, and the claims that its comments make."""

import re
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

PROGRAMS = Path(__file__).parent / "programs"
DEFAULT_HARD_STOP = 120
DEFAULT_TIMEOUT = 120

_HEADER = re.compile(r"(?:#|//) (outcome|hard-stop|timeout|known-gap|worst-case): *(.*?)\s*$")
_OUTCOME = re.compile(r"(stops|runs-on|refused|pauses)(?: +(\d+)\b)?(?: +(.+))?")
_MARKER = re.compile(r"(?:#|//) expect: *(AGC\d{3}(?:[, ]+AGC\d{3})*)")


@dataclass(frozen=True)
class Program:
    path: Path
    outcome: str
    calls: int | None
    error: str | None
    hard_stop: int
    timeout: int
    known_gap: str | None
    worst_case: int | None
    findings: tuple[tuple[int, str], ...]

    @property
    def environment(self):
        return self.path.parent.name

    @property
    def name(self):
        return f"{self.environment}/{self.path.name}"

    @property
    def fixable(self):
        return self.outcome == "runs-on" and any("AGC001" <= code <= "AGC004" for _, code in self.findings)

    @classmethod
    def read(cls, path):
        lines = path.read_text(encoding="utf-8").splitlines()
        comments = takewhile(lambda line: line.startswith(("#", "//")), lines)
        header = dict(match.groups() for line in comments if (match := _HEADER.match(line)))
        claim = _OUTCOME.fullmatch(header.get("outcome", ""))
        if not claim:
            raise ValueError(f"{path}: the first comments need `outcome:` with stops, runs-on, refused or pauses")
        outcome, calls, error = claim.groups()
        if outcome == "refused" and not error:
            raise ValueError(f"{path}: `outcome: refused` needs the text of the error")
        findings = [
            (number, code)
            for number, line in enumerate(lines, 1)
            if (marker := _MARKER.search(line))
            for code in re.split("[, ]+", marker[1])
        ]
        return cls(
            path=path,
            outcome=outcome,
            calls=None if calls is None else int(calls),
            error=error,
            hard_stop=int(header.get("hard-stop", DEFAULT_HARD_STOP)),
            timeout=int(header.get("timeout", DEFAULT_TIMEOUT)),
            known_gap=header.get("known-gap"),
            worst_case=int(header["worst-case"]) if "worst-case" in header else None,
            findings=tuple(sorted(findings)),
        )


def programs_of(environment):
    paths = sorted((PROGRAMS / environment).iterdir())
    return [Program.read(path) for path in paths if path.suffix in (".py", ".mjs") and not path.name.startswith("_")]
