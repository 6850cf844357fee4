"""A list of things as a table, JSON or CSV. Each list describes its rows; this does the writing."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from flake8_agentcap.cli import console
from flake8_agentcap.cli.console import plain
from flake8_agentcap.cli.reports import json

T = TypeVar("T")

# A spreadsheet runs a cell that starts with one of these signs. In many locales it also starts a cell after a `;`.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")
_UNLIMITED = 1_000_000


class Listing(NamedTuple, Generic[T]):
    key: str  # of the JSON list
    nothing: str  # the table, where there is no row
    record: Callable[[T], Mapping[str, object]]  # for JSON
    csv_columns: Sequence[str]
    csv_row: Callable[[T], Mapping[str, object]]
    table_row: Callable[[T], Mapping[str, str]]  # by heading
    styles: Mapping[tuple[str, str], str]  # by heading and text


def render(listing: Listing[T], items: Sequence[T], format_name: str | None) -> str:
    if format_name == "json":
        return json.dumps({"version": json.VERSION, listing.key: list(map(listing.record, items))})
    if format_name == "csv":
        return _csv(listing.csv_columns, map(listing.csv_row, items))
    return _table(list(map(listing.table_row, items)), listing.styles) if items else f"{listing.nothing}\n"


def _csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_as_text(row.get(column)) for column in columns] for row in rows)
    return output.getvalue()


def _as_text(value: object) -> str:
    return "" if value is None else _FORMULA.sub("'", plain(str(value)))


def _table(rows: Sequence[Mapping[str, str]], styles: Mapping[tuple[str, str], str]) -> str:
    """A row is one line, however narrow the terminal, so that its path can be clicked and searched for."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(*rows[0], box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(plain(text), styles.get((heading, text), "")) for heading, text in row.items()))
    output = io.StringIO()
    # Without a height as well, rich takes a dumb terminal to be 80 columns wide.
    screen = Console(
        file=output, width=_UNLIMITED, height=_UNLIMITED, color_system="standard" if console.palette().enabled else None
    )
    screen.print(table)
    return "".join(f"{line.rstrip()}\n" for line in output.getvalue().splitlines())
