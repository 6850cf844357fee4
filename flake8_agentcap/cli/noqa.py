"""`# noqa` and `// noqa`, read as flake8 reads them. Importing flake8 for this would slow every start."""

import io
import re
import tokenize
from collections.abc import Iterable

from flake8_agentcap.cli.documents import Document
from flake8_agentcap.verdict import Finding

_CODES = r" noqa(?::\s?(?P<codes>(?:[A-Z]+[0-9]+[,\s]*)+))?"
_INLINE = {"python": re.compile(f"#{_CODES}", re.IGNORECASE), "javascript": re.compile(f"//{_CODES}", re.IGNORECASE)}
_WHOLE_FILE = re.compile(r"^[^\S\n]*# flake8[:=][^\S\n]*noqa", re.IGNORECASE | re.MULTILINE)
_JAVASCRIPT_LINE = re.compile(r"""(?://.*|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|`(?:\\[\s\S]|[^`\\])*+`|.)*+""")


def unsuppressed(findings: Iterable[Finding], document: Document) -> tuple[Finding, ...]:
    text, language = document.source.text, document.front_end.language
    if "noqa" not in text.lower():
        return tuple(findings)
    if language == "python" and _WHOLE_FILE.search(text):
        return ()
    joined = _joined_python_lines(document) if language == "python" else {}
    kept = []
    for finding in findings:
        line = document.line_of(finding.place)
        searched = "".join(document.lines[line - 1 : line])
        if language == "python":
            searched = joined.get(line, searched)
        elif "`" in searched:
            searched += _template_ends(document, line, finding.place.column)
        if not _suppresses(_INLINE[language].search(searched), finding.code):
            kept.append(finding)
    return tuple(kept)


def _suppresses(comment: re.Match[str] | None, code: str) -> bool:
    if comment is None:
        return False
    return comment["codes"] is None or code.startswith(tuple(comment["codes"].replace(",", " ").split()))


def _joined_python_lines(document: Document) -> dict[int, str]:
    """A line that ends inside a string or with a backslash cannot hold a comment, so it shares the next one's."""
    joined: dict[int, str] = {}
    first = None
    try:
        for token in tokenize.generate_tokens(io.StringIO(document.source.text).readline):
            if token.type in (tokenize.ENDMARKER, tokenize.DEDENT):
                continue
            first = first or token.start[0]
            if token.type in (tokenize.NL, tokenize.NEWLINE):
                if (last := token.end[0]) > first:
                    joined |= dict.fromkeys(range(first, last + 1), "\n".join(document.lines[first - 1 : last]))
                first = None
    except (tokenize.TokenError, SyntaxError):
        pass  # The syntax is newer than this interpreter; from here on, each line stands alone.
    return joined


def _template_ends(document: Document, line: int, column: int) -> str:
    """Likewise, the further lines of a template literal that opens after the reported spot."""
    start = sum(map(len, document.lines[: line - 1])) + line - 1 + column - 1
    found = _JAVASCRIPT_LINE.match(document.source.text, start)
    return "\n" + found[0].partition("\n")[2] if found else ""
