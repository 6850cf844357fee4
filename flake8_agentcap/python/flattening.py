"""Source whose long strings cannot be taken for code."""

import re

# Without `|(?!)`, Python 3.11.2 does not step back after a failed repeat of a possessive group.
_UP_TO_LONG_STRING = re.compile(
    r"""(?:[^#"']++|\#.*+|"(?!"")(?:[^"\\\n]++|\\[\s\S])*+"?|'(?!'')(?:[^'\\\n]++|\\[\s\S])*+'?|(?!))*+"""
    r"""(\"\"\"(?:[^"\\]++|\\[\s\S]|"(?!"")|(?!))*+(?:\"\"\")?|'''(?:[^'\\]++|\\[\s\S]|'(?!'')|(?!))*+(?:''')?|\Z)"""
)


def flattened(text: str) -> str:
    """A triple-quoted string becomes spaces. An f-string holds code, so it only loses its line breaks."""
    if '"""' not in text and "'''" not in text:
        return text
    pieces: list[str] = []
    position = 0
    while (found := _UP_TO_LONG_STRING.match(text, position)) and found[1]:
        start, end = found.span(1)
        is_template = "f" in text[max(start - 2, 0) : start].lower()
        pieces += text[position:start], found[1].replace("\n", " ") if is_template else '"'.ljust(end - start)
        position = end
    return "".join([*pieces, text[position:]])
