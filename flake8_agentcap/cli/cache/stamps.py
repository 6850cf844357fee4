"""Digests of files. As in git's index, a file whose status is unchanged is not read again."""

import hashlib
import os
import stat
import sys
import time
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.util import find_spec

from flake8_agentcap.project.files import read_bytes

_OWN_PACKAGES = ("flake8_agentcap", "js_bridge")
_LIBRARIES = {  # and their distributions
    **{name: name for name in ("libcst", "packaging", "tree_sitter", "tree_sitter_typescript")},
    **{"nodesemver": "node_semver", "yaml": "pyyaml"},
}
_CLOCK_TICK_NS = 2_000_000_000  # the coarsest among file systems
FAILED = "!"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def digest_of(value: object) -> str:
    return digest(ascii(value).encode())


class Stamps:
    """Each stamp is a digest, a space, and the status that vouches for it."""

    def __init__(self, old: Mapping[str, str]) -> None:
        self.old = old
        self.new: dict[str, str] = {}
        self._started = time.time_ns()

    def digest(self, path: str) -> str:
        """Of a file's content or a folder's names. It starts with `FAILED` if they cannot be read."""
        if (stamp := self.new.get(path)) is None:
            stamp = self.new[path] = self._stamp(path)
        return stamp.partition(" ")[0]

    def has_changed(self, path: str) -> bool:
        return self.digest(path) != self.old.get(path, "").partition(" ")[0]

    def forget(self, paths: Iterable[str]) -> None:
        for path in paths:
            self.new.pop(path, None)

    def any_touched(self) -> bool:
        """Whether a file changed during this run, so that it is unknown which content was checked."""
        for path, stamp in self.new.items():
            try:
                if self._started <= os.stat(path).st_ctime_ns <= time.time_ns():
                    return True
            except OSError:
                if not stamp.startswith(FAILED):
                    return True
        return False

    def _stamp(self, path: str) -> str:
        try:
            status = os.stat(path)
            signature = f" {status.st_mtime_ns:x}.{status.st_ctime_ns:x}.{status.st_size:x}.{status.st_ino:x}"
            if (old := self.old.get(path, "")).endswith(signature):
                return old
            content = digest_of(sorted(os.listdir(path))) if stat.S_ISDIR(status.st_mode) else digest(read_bytes(path))
        except OSError as error:
            return f"{FAILED}{error.errno}"
        except ValueError:  # no possible path
            return FAILED
        # A second change within the same tick would leave the status as it is.
        is_settled = max(status.st_mtime_ns, status.st_ctime_ns) < self._started - _CLOCK_TICK_NS
        return content + signature if is_settled else content


@cache
def tool_digest() -> str:
    """Of our code and catalog, the parsers' releases and the interpreter."""
    parts = [sys.version.encode()]
    for name in (*_OWN_PACKAGES, *_LIBRARIES):
        spec = find_spec(name)
        if spec is None or spec.origin is None:
            continue
        if name in _LIBRARIES:
            parts += _releases(spec.origin, _LIBRARIES[name])
            continue
        for folder, folders, files in os.walk(os.path.dirname(spec.origin)):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            for file in sorted(files):
                if file.endswith((".py", ".toml")):
                    parts += [os.fsencode(file), read_bytes(os.path.join(folder, file))]
    return digest(b"\0".join(parts))


def _releases(origin: str, distribution: str) -> list[bytes]:
    """The same for every installation of one release. `importlib.metadata` would double the time of a warm scan."""
    beside = os.listdir(os.path.dirname(os.path.dirname(origin)))
    found = sorted(name for name in beside if name.lower().startswith(f"{distribution}-"))
    return [os.fsencode(name) for name in found or [f"{origin} {os.stat(origin).st_ctime_ns}"]]
