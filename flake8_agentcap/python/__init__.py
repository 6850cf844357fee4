"""The Python front end. Importing it is cheap: libcst loads on the first `parse` or `edit`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from flake8_agentcap.python import reading

if TYPE_CHECKING:
    import re

    from flake8_agentcap.frontend import Comment, FileTree, Outline, Resolver, TextEdit
    from flake8_agentcap.ir import Module, Source
    from flake8_agentcap.verdict import OptionEdit

__all__ = ["PythonFrontEnd"]


class PythonFrontEnd:
    language: str = "python"
    suffixes: tuple[str, ...] = (".py", ".ipynb")

    def decode(self, data: bytes) -> tuple[str, str]:
        return reading.decode(data)

    def source(self, path: str, text: str) -> Source:
        return reading.source(path, text)

    def salvaged(self, source: Source) -> Source | None:
        from flake8_agentcap.python.salvaging import salvaged

        return salvaged(source)

    def outline(self, source: Source) -> Outline | None:
        from flake8_agentcap.python.outlines import outline

        return outline(source.text)

    def comments(self, source: Source, wanted: re.Pattern[str]) -> list[Comment]:
        from flake8_agentcap.python.comments import comments

        return list(comments(source.text, wanted))

    def resolver(self, tree: FileTree) -> Resolver:
        from flake8_agentcap.python.resolver import PythonResolver

        return PythonResolver(tree)

    def parse(self, source: Source) -> Module:
        from flake8_agentcap.python.lowering.module import lower_module

        return lower_module(source)

    def edit(self, source: Source, edits: Sequence[OptionEdit]) -> list[TextEdit]:
        from flake8_agentcap.python.editing.options import edit_options

        return edit_options(source, edits)
