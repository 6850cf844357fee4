"""Source whose template literals cannot be taken for lines of code."""

import re

_COMMENT = r"//.*+|/\*(?:[^*]++|\*(?!/))*+"
_STRING = r""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?"""
_REGULAR_EXPRESSION = r"(?:(?<=[(,=:!\[ ])/(?! )(?:[^/\\\n]++|\\.){1,200}+/)"
_UP_TO_TEMPLATE = re.compile(
    rf"""(?:[^`"'/]++|{_COMMENT}|{_STRING}|{_REGULAR_EXPRESSION}|/)*+(`(?:[^`\\]++|\\[\s\S])*+`)"""
)


def flattened(text: str) -> str:
    """A template within another's field only swaps what is taken for text, so nesting needs no care."""
    if "`" not in text:
        return text
    pieces: list[str] = []
    position = 0
    while found := _UP_TO_TEMPLATE.match(text, position):
        pieces += text[position : found.start(1)], found[1].replace("\n", " ")
        position = found.end()
    return "".join([*pieces, text[position:]])
