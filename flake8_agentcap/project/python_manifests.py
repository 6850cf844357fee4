"""A package's version in Python's lock files and lists of requirements."""

import os
import re
from collections.abc import Iterator
from functools import cache

from flake8_agentcap.project.files import is_manifest
from flake8_agentcap.project.manifests import Library, LockFormat, Manifest, Pin, Wanted
from flake8_agentcap.project.ranges import newest_allowed

_INCLUDE = re.compile(r"^[ \t]*(?:-[rc]|--requirement|--constraint)[ \t=]*([^\s#]+)", re.MULTILINE)
_SCRIPT_METADATA = re.compile(r"^# /// script\n(?:#.*\n)+?# ///$", re.MULTILINE)
_CLAUSE = r"[<>=!~]=?=?[ \t]*[\w.*+!-]+"


def is_requirements(path: str) -> bool:
    """`requirements.txt` and its kin, and the lists in a folder named `requirements`."""
    folder, name = os.path.split(path)
    return name.endswith((".txt", ".in")) and (is_manifest(name) or os.path.basename(folder) == "requirements")


def declaring_files(folder: str, names: list[str]) -> list[str]:
    """The paths of a folder's manifests other than lock files, the most telling first."""
    first = [name for name in ("requirements.txt", "pyproject.toml", "setup.cfg", "setup.py") if name in names]
    others = sorted(name for name in names if name not in first and name.endswith(".txt"))
    others += sorted(name for name in names if name.endswith(".in"))
    paths = [os.path.join(folder, name) for name in others]
    return [os.path.join(folder, name) for name in first] + [path for path in paths if is_requirements(path)]


def declared(manifest: Manifest, package: str, library: Library) -> Iterator[Pin]:
    if manifest.name == "pyproject.toml":
        yield from _in_pyproject(manifest, package)
    elif manifest.name == "setup.py":
        yield from _requirements(manifest, package, r"""^[^#\n]*?["']""")
    elif manifest.name == "setup.cfg":
        yield from _requirements(manifest, package, r"^(?:[ \t]+|install_requires[ \t]*=[ \t]*)")
    else:
        for listed in _with_includes(manifest, library):
            yield from _requirements(listed, package, r"^[ \t]*")


def in_script(script: Manifest, package: str) -> Iterator[Pin]:
    """The requirements in a script's own `# /// script` block."""
    if block := _SCRIPT_METADATA.search(script.text):
        yield from _requirements(script, package, "[\"']", *block.span())


def _with_includes(manifest: Manifest, library: Library) -> list[Manifest]:
    found = [manifest]
    for listed in found:
        for written in _INCLUDE.findall(listed.text):
            path = os.path.normpath(os.path.join(listed.folder, written))
            if is_requirements(path) and (included := library.read(path)) and included not in found:
                found.append(included)
    return found


def _name(package: str) -> str:
    return "(?i:" + "[-_.]+".join(map(re.escape, re.split(r"[-_.]+", package))) + ")"


@cache
def _requirement(package: str, before: str) -> re.Pattern[str]:
    return re.compile(
        rf"{before}(?P<name>{_name(package)})[ \t]*+(?:\[[^\]\n]*\])?[ \t(]*+"
        rf"""(?P<range>{_CLAUSE}(?:[ \t]*,[ \t]*{_CLAUSE})*|(?=[;@#"'\\]|$))""",
        re.MULTILINE,
    )


def _pin(manifest: Manifest, offset: int, width: int, text: str) -> Pin:
    return Pin(manifest.place(offset, width), text or "*", newest_allowed(text, npm=False))


def _requirements(manifest: Manifest, package: str, before: str, *span: int) -> Iterator[Pin]:
    for found in _requirement(package, before).finditer(manifest.text, *span):
        yield _pin(manifest, found.start("name"), found.end() - found.start("name"), found["range"])


def _in_pyproject(manifest: Manifest, package: str) -> Iterator[Pin]:
    uv = manifest.table("tool", "uv")
    lists = [
        manifest.table("project").get("dependencies"),
        *manifest.table("project", "optional-dependencies").values(),
        *manifest.table("dependency-groups").values(),
        *(uv.get(f"{kind}-dependencies") for kind in ("dev", "constraint", "override")),
    ]
    for requirement in (item for items in lists if isinstance(items, list) for item in items if isinstance(item, str)):
        if found := _requirement(package, r"\s*").match(requirement):
            written = re.search(rf"""^[^#\n]*?["']({re.escape(found[0])})[ "';)@]""", manifest.text, re.MULTILINE)
            yield _pin(manifest, written.start(1) if written else 0, found.end(), found["range"])
    yield from _in_poetry_tables(manifest, package)


def _in_poetry_tables(manifest: Manifest, package: str) -> Iterator[Pin]:
    groups = [("group", group, "dependencies") for group in manifest.table("tool", "poetry", "group")]
    for keys in [("dependencies",), ("dev-dependencies",), *groups]:
        for name, value in manifest.table("tool", "poetry", *keys).items():
            if not re.fullmatch(_name(package), name):
                continue
            written = re.search(rf"""^[ \t]*["']?({re.escape(name)})["']?[ \t]*=""", manifest.text, re.MULTILINE)
            for choice in value if isinstance(value, list) else [value]:
                text = choice.get("version", "") if isinstance(choice, dict) else choice
                yield _pin(manifest, written.start(1) if written else 0, len(name), str(text))


def _is_member(lock: Manifest, wanted: Wanted) -> bool:
    return wanted.declared is None or wanted.member == lock.folder or f'"{lock.relative(wanted.member)}"' in lock.text


def _in_toml_lock(lock: Manifest, wanted: Wanted) -> Iterator[Pin]:
    if _is_member(lock, wanted):
        entry = rf'\nname = "{_name(wanted.package)}"\nversion = "(?P<version>[^"\n]+)"'
        yield from lock.locked(re.finditer(entry, lock.text))


def _in_pipfile_lock(lock: Manifest, wanted: Wanted) -> Iterator[Pin]:
    if _is_member(lock, wanted):
        entry = rf'"{_name(wanted.package)}":\s*\{{[^{{}}]*?"version":\s*"==(?P<version>[^"\n]+)"'
        yield from lock.locked(re.finditer(entry, lock.text))


LOCKS = {
    "uv.lock": LockFormat("version", _in_toml_lock),
    "poetry.lock": LockFormat("version", _in_toml_lock),
    "pdm.lock": LockFormat("version", _in_toml_lock),
    "pylock.toml": LockFormat("version", _in_toml_lock),
    "Pipfile.lock": LockFormat('"default"', _in_pipfile_lock, is_json=True),
}
