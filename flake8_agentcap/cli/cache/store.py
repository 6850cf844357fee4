"""The cache's folder and its one file."""

import json
import os
from contextlib import suppress
from typing import Any

from flake8_agentcap.cli.atomic import replace_file
from flake8_agentcap.cli.cache.stamps import digest
from flake8_agentcap.project.files import read_bytes

FOLDER = ".agentcap_cache"
_RESULTS = "results.json"
_TAG = "CACHEDIR.TAG"
_MARKERS = {".gitignore": b"*\n", _TAG: b"Signature: 8a477f597d28d172789f06886806bc55\n"}
_OPENING, _MIDDLE, _CLOSING = b'["', b'",', b"]"


def load(root: str) -> dict[str, Any]:
    """Empty where the file is missing, damaged, or was not written here."""
    folder = os.path.join(root, FOLDER)
    try:
        seal, _, body = read_bytes(os.path.join(folder, _RESULTS))[len(_OPENING) : -len(_CLOSING)].partition(_MIDDLE)
        return dict(json.loads(body)) if seal == _seal(folder, body) else {}
    except (OSError, ValueError):
        return {}


def save(root: str, content: dict[str, Any]) -> None:
    """Of two runs at once, the later replaces the other's file whole."""
    folder = os.path.join(root, FOLDER)
    with suppress(OSError, ValueError):
        if any(os.path.islink(path) for path in (folder, os.path.join(folder, _RESULTS))):
            return  # A checkout's link could lead anywhere.
        os.makedirs(folder, exist_ok=True)
        for name, text in _MARKERS.items():
            with suppress(FileExistsError), open(os.path.join(folder, name), "xb") as file:
                file.write(text)
        body = json.dumps(content, separators=(",", ":")).encode()
        data = b"".join((_OPENING, _seal(folder, body), _MIDDLE, body, _CLOSING))
        replace_file(os.path.join(folder, _RESULTS), data, durable=False)


def _seal(folder: str, body: bytes) -> bytes:
    """A checksum that also covers this very folder, so that a cache committed to a branch cannot hide findings."""
    tag = os.lstat(os.path.join(folder, _TAG))
    return digest(f"{tag.st_ino} {tag.st_ctime_ns}".encode() + body).encode()
