"""`--list-tools`: every tool that can run commands, code or SQL, or delete in bulk, and what guards it."""

from collections.abc import Sequence

from flake8_agentcap.cli.reports import json, listing, text
from flake8_agentcap.cli.results import position
from flake8_agentcap.verdict import ListedTool

_CSV_COLUMNS = ("path", "cell", "line", "column", "framework", "name", "powers", "guard", "detail")
_COLOURS = {"none": "red", "unproven": "yellow", "limit": "green", "approval": "green", "sandbox": "green"}


def render(tools: Sequence[ListedTool], format_name: str | None) -> str:
    styles = {("GUARD", guard): colour for guard, colour in _COLOURS.items()}
    nothing = "no dangerous tools found"
    described = listing.Listing("tools", nothing, _record, _CSV_COLUMNS, _csv_row, _table_row, styles)
    return listing.render(described, sorted(tools, key=lambda tool: (position(tool.place), tool.name)), format_name)


def _record(tool: ListedTool) -> dict[str, object]:
    fields = {key: value for key, value in tool._asdict().items() if key != "place"}
    return {**json.place_fields(tool.place), **fields}


def _csv_row(tool: ListedTool) -> dict[str, object]:
    return {**_record(tool), "powers": ", ".join(tool.powers)}


def _table_row(tool: ListedTool) -> dict[str, str]:
    return {
        "LOCATION": text.location(tool.place),
        "FRAMEWORK": tool.framework,
        "TOOL": tool.name or "-",
        "POWERS": ", ".join(tool.powers),
        "GUARD": tool.guard,
        "DETAIL": tool.detail,
    }
