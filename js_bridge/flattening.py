"""Source whose template literals and block comments cannot be taken for lines of code."""

import re

_STRING = r""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?"""
_REGULAR_EXPRESSION = r"(?:(?<=[(,=:!\[ ])/(?![ *])(?:[^/\\\n]++|\\.){1,200}+/)"
_UP_TO_LONG_TEXT = re.compile(
    rf"""(?:[^`"'/]++|//.*+|{_STRING}|{_REGULAR_EXPRESSION}|/(?!\*))*+"""
    r"(`(?:[^`\\]++|\\[\s\S])*+`|/\*(?:[^*]++|\*(?!/))*+\*/)"
)


def flattened(text: str) -> str:
    """Comments are emptied. A template in another's field only swaps what is taken for text, which does no harm."""
    if "`" not in text and "/*" not in text:
        return text
    pieces: list[str] = []
    position = 0
    while found := _UP_TO_LONG_TEXT.match(text, position):
        flat = found[1].replace("\n", " ") if found[1][0] == "`" else f"{'/*':{len(found[1]) - 2}}*/"
        pieces += text[position : found.start(1)], flat
        position = found.end()
    return "".join([*pieces, text[position:]])
