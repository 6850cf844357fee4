"""Where a file's project begins."""

import os
from functools import lru_cache

_MANIFESTS = ("pyproject.toml", "package.json", "requirements.txt", "setup.py", "agentcap.toml")


def project_root(path: str, cwd: str) -> str:
    """The nearest repository; else the outermost folder with a manifest; else `cwd` if it holds the file."""
    folder = os.path.dirname(path)
    repository, outermost = _above(folder)
    inside = folder == cwd or folder.startswith(os.path.join(cwd, ""))
    return repository or outermost or (cwd if inside else folder)


@lru_cache(maxsize=4096)
def _above(folder: str) -> tuple[str | None, str | None]:
    if os.path.lexists(os.path.join(folder, ".git")):
        return folder, None
    parent = os.path.dirname(folder)
    # A stray manifest in the home folder makes no project of everything below it.
    if parent == folder or folder == os.path.expanduser("~"):
        return None, None
    repository, outermost = _above(parent)
    if repository or outermost:
        return repository, outermost
    return None, folder if any(os.path.isfile(os.path.join(folder, name)) for name in _MANIFESTS) else None


def forget_roots() -> None:
    _above.cache_clear()
