"""`--list`: every agent loop and what bounds it."""

from collections.abc import Sequence

from flake8_agentcap.cli import console
from flake8_agentcap.cli.console import plain
from flake8_agentcap.cli.reports import json, text
from flake8_agentcap.cli.results import position
from flake8_agentcap.verdict import Bound, ListedLoop

_HEADER = ("LOCATION", "FRAMEWORK", "LOOP", "BOUND", "LIMIT", "FROM", "DETAIL")
_COLOURS = {Bound.CAPPED: "green", Bound.DEFAULT: "green", Bound.UNPROVEN: "yellow", Bound.NONE: "red"}


def as_json(loops: Sequence[ListedLoop]) -> str:
    rows = [
        {
            **json.place_fields(loop.place),
            "framework": loop.framework,
            "name": loop.name,
            "bound": loop.bound,
            "verdict": loop.bound.verdict,
            "limit": _number(loop.limit),
            "unit": loop.unit,
            "origin": loop.origin,
            "detail": loop.detail,
        }
        for loop in _in_order(loops)
    ]
    return json.dumps({"version": json.VERSION, "loops": rows})


def as_table(loops: Sequence[ListedLoop]) -> str:
    if not loops:
        return "no agent loops found\n"
    palette = console.palette()
    loops = _in_order(loops)
    rows = [_cells(loop) for loop in loops]
    widths = [max(map(len, column)) for column in zip(_HEADER, *rows, strict=True)]
    lines = [palette.paint("bold", "  ".join(map(str.ljust, _HEADER, widths)).rstrip())]
    bound = _HEADER.index("BOUND")
    for loop, row in zip(loops, rows, strict=True):
        cells = list(map(str.ljust, row, widths))
        cells[bound] = palette.paint(_COLOURS[loop.bound], cells[bound])
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines) + "\n"


def _in_order(loops: Sequence[ListedLoop]) -> list[ListedLoop]:
    return sorted(loops, key=lambda loop: position(loop.place))


def _cells(loop: ListedLoop) -> list[str]:
    number = _number(loop.limit)
    unit = (loop.unit or "").removesuffix("s" if number == 1 else "")
    limit = "" if number is None else f"{number:,} {unit}".rstrip()
    cells = (text.location(loop.place), loop.framework, loop.name, loop.bound, limit, loop.origin)
    return [*(plain(cell or "-") for cell in cells), plain(loop.detail)]


def _number(limit: float | None) -> float | None:
    """JSON has no infinity, and 10.0 turns are 10."""
    if limit is None or not abs(limit) < 1e300:
        return None
    return int(limit) if limit == int(limit) else limit
