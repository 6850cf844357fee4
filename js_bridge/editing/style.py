"""How the file's author writes things."""

import re

_PADDED = re.compile(r"\{ [\w.\"']")
_UNPADDED = re.compile(r"(?:[(,:=] |\(|import |const )\{[\w.\"']")


def padding(text: str) -> str:
    """What stands between a brace and an object's first entry on the same line."""
    return " " if len(_PADDED.findall(text)) >= len(_UNPADDED.findall(text)) else ""
