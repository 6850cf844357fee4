"""The scripts of Vue and Svelte components."""

import io
import re
from collections.abc import Iterator

COMPONENT_SUFFIXES = (".vue", ".svelte")

# A block starts a line or follows another tag. Elsewhere `<script>` is quoted text, as in `{{ "<script>" }}`.
_OPENING = re.compile(r"<!--|(?:^|(?<=>))[ \t]*+<(script|style|docs)(?=[\s/>])", re.IGNORECASE | re.MULTILINE)
# Quoted values may hold `>`, as in `generic="T extends A<B>"`.
# Without `|(?!)`, Python 3.11.2 does not step back after a failed repeat of a possessive group.
_ATTRIBUTES = re.compile(r"""(?:[^<>"']++|"[^"]*+"|'[^']*+'|(?!))*+>""")
_LANGUAGE = re.compile(r"""\s(?:lang|type)\s*+=\s*+["']?([^\s"'>]*)""", re.IGNORECASE)
_CODE = re.compile(r"|module|[jt]sx?|(?:text/|application/)?(?:javascript|typescript|ecmascript|babel)", re.IGNORECASE)


def scripts_only(text: str) -> str:
    """The text with everything but its scripts turned to spaces."""
    result = io.StringIO()
    position = 0
    for start, end in _scripts(text):
        markup = _blank(text[position:start])
        # Two scripts may share a line, and the first need not end its last statement.
        result.write(";" + markup[1:] if position and "\n" not in markup else markup)
        result.write(text[start:end])
        position = end
    result.write(_blank(text[position:]))
    return result.getvalue()


def _scripts(text: str) -> Iterator[tuple[int, int]]:
    position = 0
    last_comment_end = text.rfind("-->")
    while opening := _OPENING.search(text, position):
        position = opening.end()
        if opening[1] is None:
            if position <= last_comment_end:
                position = text.index("-->", position) + len("-->")
            continue
        attributes = _ATTRIBUTES.match(text, position)
        if attributes is None or attributes[0].endswith("/>"):
            continue
        closing = re.compile(rf"</{opening[1]}\s*+>", re.IGNORECASE).search(text, attributes.end())
        position = closing.start() if closing else len(text)
        if opening[1].lower() == "script" and all(map(_CODE.fullmatch, _LANGUAGE.findall(attributes[0]))):
            yield attributes.end(), position


def _blank(markup: str) -> str:
    return markup.encode("ascii", "replace").translate(b" " * 10 + b"\n" + b" " * 245).decode()
