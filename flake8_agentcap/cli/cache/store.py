"""The cache's folder and its file. Paths are stored from the project's root, so that a checkout can move."""

import json
import os
from contextlib import suppress
from functools import cached_property
from pathlib import PurePath
from typing import Any

from flake8_agentcap.cli.atomic import replace_file
from flake8_agentcap.cli.cache.stamps import digest, digest_of
from flake8_agentcap.project.files import read_bytes

FOLDER = ".agentcap_cache"
_TAG = "CACHEDIR.TAG"
_MARKERS = {".gitignore": b"*\n", _TAG: b"Signature: 8a477f597d28d172789f06886806bc55\n"}
_OPENING, _SEALED, _BETWEEN, _CLOSING = b'["', b'",\n', b",\n", b"]"
_ROOT = b'"\\u0001'  # stands for the root and its separator, at the start of a text


class Store:
    """The file has two parts. The second is large, and a scan that finds nothing changed does not decode it."""

    def __init__(self, root: str, folder: str | None) -> None:
        self._folder = os.path.abspath(folder) if folder else os.path.join(root, FOLDER)
        self._is_own = folder is None
        name = "results" if self._is_own else digest_of(os.path.relpath(root))
        self._path = os.path.join(self._folder, f"{name}.json")
        self._root = json.dumps(os.path.join(root, ""))[:-1].encode()
        self._is_in_checkout = _is_in_checkout(self._folder, root)

    def results(self) -> dict[str, Any]:
        """Empty where the file is missing, damaged, or is in the checkout but was not written there."""
        return self._decoded(self._parts[0])

    def details(self) -> dict[str, Any]:
        return self._decoded(self._parts[1])

    def save(self, results: dict[str, Any], details: dict[str, Any]) -> None:
        """Of two runs at once, the later replaces the other's file whole. Raises `OSError` or `ValueError`."""
        if self._is_in_checkout and any(map(os.path.islink, (self._folder, self._path))):
            return  # A checkout's link could lead anywhere.
        is_new = not os.path.isdir(self._folder)
        os.makedirs(self._folder, exist_ok=True)
        # In a folder that holds other things, the markers would hide those from git and from backups.
        for name, text in _MARKERS.items() if is_new or self._is_own or not os.listdir(self._folder) else ():
            with suppress(FileExistsError), open(os.path.join(self._folder, name), "xb") as file:
                file.write(text)
        if self._is_in_checkout and not os.path.exists(os.path.join(self._folder, _TAG)):
            raise ValueError("it holds other files; name a new or empty folder")
        body = _BETWEEN.join(json.dumps(part, separators=(",", ":")).encode() for part in (results, details))
        if _ROOT not in body and (seal := self._seal(body := body.replace(self._root, _ROOT))):
            replace_file(self._path, b"".join((_OPENING, seal, _SEALED, body, _CLOSING)), durable=False)

    @cached_property
    def _parts(self) -> list[bytes]:
        with suppress(OSError, ValueError):
            seal, _, body = read_bytes(self._path)[len(_OPENING) : -len(_CLOSING)].partition(_SEALED)
            if seal == self._seal(body):
                return body.split(_BETWEEN)
        return [b"{}", b"{}"]

    def _decoded(self, part: bytes) -> dict[str, Any]:
        return dict(json.loads(part.replace(_ROOT, self._root)))

    def _seal(self, body: bytes) -> bytes:
        """A checksum. In a checkout it covers this very folder, so that a committed cache cannot hide findings."""
        if not self._is_in_checkout:
            return digest(body).encode()
        tag = os.lstat(os.path.join(self._folder, _TAG))
        return digest(f"{tag.st_ino} {tag.st_ctime_ns}".encode() + body).encode()


def _is_in_checkout(folder: str, root: str) -> bool:
    """By its name or through links: in the project, in a repository around that, or below the working directory."""
    around = (str(parent) for parent in PurePath(root).parents if os.path.lexists(parent / ".git"))
    checkouts = [form(path) for path in (root, os.getcwd(), *around) for form in (os.path.abspath, os.path.realpath)]
    return any(PurePath(path).is_relative_to(one) for path in (folder, os.path.realpath(folder)) for one in checkouts)
