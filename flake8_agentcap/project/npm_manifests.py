"""A package's version in `package.json` and in the lock files of npm, pnpm, Yarn and Bun.

Lock files run to megabytes, so the one entry is found by searching the text that those tools write.
"""

import os
import posixpath
import re
from collections.abc import Iterator

from flake8_agentcap.project.manifests import Library, LockFormat, Manifest, Pin, Wanted
from flake8_agentcap.project.ranges import newest_allowed, release

_SECTIONS = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")


def declaring_files(folder: str, names: list[str]) -> list[str]:
    return [os.path.join(folder, name) for name in ("package.json", "pnpm-workspace.yaml") if name in names]


def declared(manifest: Manifest, package: str, library: Library) -> Iterator[Pin]:
    for section in _SECTIONS:
        if isinstance(text := manifest.table(section).get(package), str):
            shared = _in_catalog(manifest.folder, package, text, library) if text.startswith("catalog:") else None
            yield shared or _pin(manifest, package, text)
            return


def _pin(manifest: Manifest, package: str, text: str) -> Pin:
    written = re.search(rf"""(?<![\w/.-]){re.escape(package)}["']?\s*:\s*["']?{re.escape(text)}""", manifest.text)
    place = manifest.place(written.start() if written else 0, len(package))
    return Pin(place, text, newest_allowed(text.removeprefix(f"npm:{package}@").removeprefix("npm:"), npm=True))


def _in_catalog(folder: str, package: str, reference: str, library: Library) -> Pin | None:
    """The range behind `catalog:` or `catalog:name`, which pnpm and Bun keep at the root of the workspace."""
    name = reference.removeprefix("catalog:") or "default"
    tables = [("catalogs", name), ("catalog",)] if name == "default" else [("catalogs", name)]
    for parent in library.upwards(folder):
        for file_name in ("pnpm-workspace.yaml", "package.json"):
            if manifest := library.read(os.path.join(parent, file_name)):
                for keys in tables:
                    text = (manifest.table(*keys) | manifest.table("workspaces", *keys)).get(package)
                    if isinstance(text, str):
                        return _pin(manifest, package, text)
    return None


def _is_outsider(lock: Manifest, wanted: Wanted) -> bool:
    """Whether the asking package declares its own version and is no member of this JSON lock file's workspace."""
    if wanted.declared is None or wanted.member == lock.folder:
        return False
    return not re.search(rf'"{re.escape(lock.relative(wanted.member))}":\s*\{{', lock.text)


def _in_package_lock(lock: Manifest, wanted: Wanted) -> Iterator[Pin]:
    if _is_outsider(lock, wanted):
        return
    if "node_modules/" not in lock.text:
        yield from _in_first_package_lock_format(lock, wanted.package)
        return
    # As Node looks for it: in the member's own node_modules, then in each one above.
    folder = lock.relative(wanted.member)
    while True:
        key = re.escape(posixpath.normpath(f"{folder}/node_modules/{wanted.package}"))
        if found := re.search(rf'"{key}":\s*\{{[^{{}}]*?"version":\s*"(?P<version>[^"\n]+)"', lock.text):
            yield from lock.locked([found])
        if found or folder == ".":
            return
        folder = posixpath.dirname(folder) or "."


def _in_first_package_lock_format(lock: Manifest, package: str) -> Iterator[Pin]:
    """Here nested copies look like the top one, so only parsing tells them apart."""
    text = lock.table("dependencies", package).get("version")
    if isinstance(text, str) and (version := release(text)):
        written = re.search(rf'"{re.escape(package)}":\s*\{{\s*"version":\s*"({re.escape(text)})"', lock.text)
        yield Pin(lock.place(written.start(1) if written else 0, len(text)), text, version)


def _in_pnpm_lock(lock: Manifest, wanted: Wanted) -> list[Pin]:
    name = re.escape(wanted.package)
    version = r"""["']?(?P<version>[^\s("'_]+)"""
    if "\nimporters:" in lock.text:
        member = re.escape(lock.relative(wanted.member))
        blocks = list(re.finditer(rf"""\n  ["']?{member}["']?:.*(?:\n(?:    .*)?(?=\n|\Z))*+""", lock.text))
    elif wanted.member == lock.folder or wanted.declared is None:
        blocks = list(re.finditer(r"\n(?:d|devD|optionalD)ependencies:(?:\n  .*)*+", lock.text))
    else:
        blocks = []
    direct = re.compile(rf"""\n +["']?{name}["']?:(?:\n +specifier: .*\n +version:)? {version}""")
    for block in blocks:
        # The oldest format lists each range under `specifiers` before the versions, so the last match is the version.
        if pins := list(lock.locked(direct.finditer(lock.text, *block.span()))):
            return pins[-1:]
    if wanted.declared is not None:
        return []
    return list(lock.locked(re.finditer(rf"""\n  ["']?/?{name}[@/]{version}(?<!:)""", lock.text)))


def _in_yarn_lock(lock: Manifest, wanted: Wanted) -> Iterator[Pin]:
    """Entries are keyed by the ranges that they satisfy, whichever member wrote them."""
    entry = rf'\n(?P<keys>"?{re.escape(wanted.package)}@.*):\n +"?version"?:? "?(?P<version>[^"\s]+)'
    entries = list(re.finditer(entry, lock.text))
    if wanted.declared is not None:
        keys = {f"{wanted.package}@{protocol}{wanted.declared.text}" for protocol in ("", "npm:")}
        matching = [found for found in entries if keys & {key.strip(' "') for key in found["keys"].split(",")}]
        entries = matching if matching or wanted.member != lock.folder else entries
    return lock.locked(entries)


def _in_bun_lock(lock: Manifest, wanted: Wanted) -> Iterator[Pin]:
    if _is_outsider(lock, wanted):
        return
    name = re.escape(wanted.package)
    member = re.search(rf'"{re.escape(lock.relative(wanted.member))}":\s*\{{\s*"name":\s*"([^"\n]+)"', lock.text)
    for key in [f"{re.escape(member[1])}/{name}", name] if member else [name]:
        if found := re.search(rf'"{key}":\s*\[\s*"{name}@(?P<version>[^"\n]+)"', lock.text):
            yield from lock.locked([found])
            return


LOCKS = {
    "npm-shrinkwrap.json": LockFormat('"', _in_package_lock, is_json=True),
    "package-lock.json": LockFormat('"', _in_package_lock, is_json=True),
    "pnpm-lock.yaml": LockFormat("lockfileVersion", _in_pnpm_lock),
    "yarn.lock": LockFormat("", _in_yarn_lock),
    "bun.lock": LockFormat('"', _in_bun_lock, is_json=True),
}
