"""`frontend.FrontEnd` for JavaScript, TypeScript and the scripts of Vue and Svelte components."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from js_bridge import decoding

if TYPE_CHECKING:
    import re

    from flake8_agentcap.frontend import Comment, FileTree, Outline, Resolver, TextEdit
    from flake8_agentcap.ir import Module, Source
    from flake8_agentcap.verdict import OptionEdit


class JavaScriptFrontEnd:
    language: str = "javascript"
    suffixes: tuple[str, ...] = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte")

    def decode(self, data: bytes) -> tuple[str, str]:
        return decoding.decode(data)

    def source(self, path: str, text: str) -> Source:
        return decoding.source_of(path, text)

    def salvaged(self, source: Source) -> Source | None:
        return None  # tree-sitter reads past an error by itself

    def outline(self, source: Source) -> Outline | None:
        from js_bridge.outlines import outline
        from js_bridge.parsing import parse

        return outline(parse(source))

    def comments(self, source: Source, wanted: re.Pattern[str]) -> list[Comment]:
        from js_bridge.comments import comments
        from js_bridge.parsing import parse

        return list(comments(parse(source), wanted))

    def resolver(self, tree: FileTree) -> Resolver:
        from js_bridge.resolution.resolver import ModuleResolver

        return ModuleResolver(tree)

    def parse(self, source: Source) -> Module:
        from js_bridge.lowering import lower_module
        from js_bridge.parsing import parse

        return lower_module(parse(source))

    def edit(self, source: Source, edits: Sequence[OptionEdit]) -> list[TextEdit]:
        from js_bridge.editing.options import edit_options

        return edit_options(source, edits)
