"""The values of string literals and of keys."""

from __future__ import annotations

import re
import sys

from js_bridge.syntax import Document, Syntax, parts

_ESCAPE = re.compile(
    r"\\(?:u\{([\da-fA-F]+)\}|u([\da-fA-F]{4})|x([\da-fA-F]{2})|([0-3][0-7]{0,2}|[4-7][0-7]?)|(.))", re.S
)
_CONTROLS = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v", "\n": ""}


def unescape(written: str) -> str:
    if "\\" not in written:
        return written
    value = _ESCAPE.sub(_character, written)
    if "\\u" not in written:
        return value
    # Join surrogate pairs. Half of one could not be printed, so it becomes U+FFFD.
    return value.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _character(escape: re.Match[str]) -> str:
    if escape[5] is not None:
        return _CONTROLS.get(escape[5], escape[5])
    code = int(escape[4], 8) if escape[4] else int(escape[1] or escape[2] or escape[3], 16)
    return chr(code) if code <= sys.maxunicode else "\ufffd"


def string_value(document: Document, node: Syntax) -> str | None:
    """The value of a string, or of a template with no substitution; None for anything else."""
    kind = node.type
    if kind != "string" and (kind != "template_string" or "${" in document.text_of(node)):
        return None
    return unescape(document.text[node.start_byte + 1 : node.end_byte - 1])


def key_name(document: Document, key: Syntax) -> str | None:
    """The name of a key, a class member or an import; None where it is computed."""
    kind = key.type
    if kind == "computed_property_name":
        return string_value(document, parts(key)[0])
    return string_value(document, key) if kind == "string" else document.text_of(key)
