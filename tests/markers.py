"""Expectations written in a fixture's comments.

`expect: AGC001` is a finding that is due on that line; `AGC001|AGC003` takes either code. `allow: AGC001` is another
good line for the nearest `expect` of that code. Every other line must stay quiet.
"""

import json
import re
from typing import NamedTuple

MARKER = re.compile(r"\b(expect|allow): (AGC\d{3}(?:\|AGC\d{3})*)")


class Due(NamedTuple):
    path: str
    spots: list  # (cell or None, line)
    codes: set

    def is_met_by(self, finding):
        spot = finding.get("cell"), finding["line"]
        return finding["path"] == self.path and spot in self.spots and finding["code"] in self.codes


def _numbered_lines(path, text):
    cells = {None: text}
    if path.endswith(".ipynb"):
        cells = {number: "".join(cell["source"]) for number, cell in enumerate(json.loads(text)["cells"], 1)}
    return [((cell, n), line) for cell, source in cells.items() for n, line in enumerate(source.split("\n"), 1)]


def due_in(path, text):
    marks = [
        (index, spot, kind, set(codes.split("|")))
        for index, (spot, line) in enumerate(_numbered_lines(path, text))
        for kind, codes in MARKER.findall(line)
    ]
    expected = [(index, Due(path, [spot], codes)) for index, spot, kind, codes in marks if kind == "expect"]
    for index, spot, kind, codes in marks:
        if kind == "allow":
            distances = [(abs(at - index), order) for order, (at, due) in enumerate(expected) if due.codes & codes]
            expected[min(distances)[1]][1].spots.append(spot)
    return [due for _, due in expected]


def disagreements(files, findings):
    """The misses and false alarms among findings from `--format json`. `files` maps a path to its text."""
    unmatched, missed = list(findings), []
    for due in (due for path, text in files.items() for due in due_in(path, text)):
        if match := next(filter(due.is_met_by, unmatched), None):
            unmatched.remove(match)
        else:
            missed.append(f"missed {'|'.join(sorted(due.codes))} at {due.path}:{due.spots[0][1]}")
    return missed + [f"false {one['code']} at {one['path']}:{one['line']}: {one['message']}" for one in unmatched]
