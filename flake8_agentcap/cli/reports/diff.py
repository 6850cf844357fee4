"""`--diff`: a patch in the file's own bytes, which `git apply` takes. A terminal gets it as plain text."""

import difflib
import io
import os
import re
import sys

from flake8_agentcap.cli import console
from flake8_agentcap.cli.documents import Document, shown

_STYLES = {b"+": "green", b"-": "red", b"@": "blue"}
_NEEDS_ESCAPE = re.compile(rb'[\x00-\x1f\x7f"\\]')


def unified_diff(before: Document, after: Document) -> bytes:
    # A patch cannot hold UTF-16, so such a file's is only for reading.
    encoding = before.encoding if "\n".encode(before.encoding) == b"\n" else "utf-8"
    old, new = (io.BytesIO(document.encoded(encoding)).readlines() for document in (before, after))
    lines = difflib.diff_bytes(difflib.unified_diff, old, new, _name("a", before.path), _name("b", before.path))
    palette = console.palette()
    if palette.enabled or (sys.stdout is not None and sys.stdout.isatty()):
        return "".join(_painted(line, encoding, palette) for line in lines).encode()
    return b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)


def _painted(line: bytes, encoding: str, palette: console.Palette) -> str:
    text = console.plain(line.decode(encoding, "replace").rstrip("\r\n").expandtabs(4))
    return f"{palette.paint(_STYLES[line[:1]], text) if line[:1] in _STYLES else text}\n"


def _name(side: str, path: str) -> bytes:
    """As git writes it: quoted if it holds a control character, and ended by a tab if it holds a space."""
    name = os.fsencode(f"{side}/{shown(path)}")
    if _NEEDS_ESCAPE.search(name):
        return b'"%s"' % _NEEDS_ESCAPE.sub(lambda found: b"\\%03o" % found[0][0], name)
    return name + b"\t" if b" " in name else name
