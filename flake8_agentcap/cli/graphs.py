"""`--graph`."""

import os

from flake8_agentcap.cli import console
from flake8_agentcap.cli.checker import Checker
from flake8_agentcap.cli.discovery import missing, not_source
from flake8_agentcap.cli.documents import SUFFIXES
from flake8_agentcap.cli.errors import CommandError
from flake8_agentcap.cli.reports import mermaid, text
from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.verdict import Place


def draw_graphs(checker: Checker, word: str) -> int:
    path = os.path.abspath(word)
    if not os.path.exists(word):
        raise missing(word)
    if os.path.isdir(path) or not path.endswith(SUFFIXES):
        raise not_source(word)
    try:
        pictures = checker.engine(checker.settings_for(path)).pictures(path)
    except Unreadable as error:
        place = Place(path, error.line, error.column, error.cell)
        raise CommandError(f"{text.location(place)}: {error.cause}") from None
    if pictures:
        console.write(mermaid.render(pictures))
    else:
        console.note(f"{word} builds no graph")
    return 0
