"""`# noqa` and `// noqa`, read as flake8 reads them. Importing flake8 for this would slow every start."""

import re
import tokenize

from flake8_agentcap.python.comments import tokens

_CODES = r" noqa(?::\s?(?P<codes>(?:[A-Z]+[0-9]+[,\s]*)+))?(?P<reason>.*)"
_INLINE = {"python": re.compile(f"#{_CODES}", re.IGNORECASE), "javascript": re.compile(f"//{_CODES}", re.IGNORECASE)}
_WHOLE_FILE = re.compile(r"^[^\S\n]*# flake8[:=][^\S\n]*noqa", re.IGNORECASE | re.MULTILINE)
_JAVASCRIPT_LINE = re.compile(r"""(?://.*|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|`(?:\\[\s\S]|[^`\\])*+`|.)*+""")


def read(text: str, language: str) -> tuple[tuple[str, ...], str, int] | None:
    """The first `noqa` in the text: its prefixes (the empty one, if it is bare), what follows them, and its offset."""
    if (found := _INLINE[language].search(text)) is None:
        return None
    return tuple((found["codes"] or "").replace(",", " ").split()) or ("",), found["reason"], found.start()


def silences_file(text: str, language: str) -> bool:
    return language == "python" and _WHOLE_FILE.search(text) is not None


class Lines:
    """Where the `noqa` of each reported spot may stand."""

    def __init__(self, text: str, language: str) -> None:
        self._text, self._language = text, language
        self._lines = text.split("\n")
        self._joined = _joined_python_lines(text) if language == "python" else {}

    def searched(self, line: int, column: int) -> tuple[int, str]:
        """The first such line, and the text of all."""
        first, last = self._joined.get(line, (line, line))
        text = "\n".join(self._lines[first - 1 : last])
        if self._language != "python" and "`" in text:
            text += self._template_ends(line, column)
        return first, text

    def _template_ends(self, line: int, column: int) -> str:
        """The further lines of a template literal that opens after the reported spot."""
        start = sum(map(len, self._lines[: line - 1])) + line - 1 + column
        found = _JAVASCRIPT_LINE.match(self._text, start)
        return "\n" + found[0].partition("\n")[2] if found else ""


def _joined_python_lines(text: str) -> dict[int, tuple[int, int]]:
    """A line that ends inside a string or with a backslash cannot hold a comment, so it shares the next one's."""
    joined: dict[int, tuple[int, int]] = {}
    first = None
    for token in tokens(text):
        if token.type in (tokenize.ENDMARKER, tokenize.DEDENT):
            continue
        first = first or token.start[0]
        if token.type in (tokenize.NL, tokenize.NEWLINE):
            if (last := token.end[0]) > first:
                joined |= dict.fromkeys(range(first, last + 1), (first, last))
            first = None
    return joined
