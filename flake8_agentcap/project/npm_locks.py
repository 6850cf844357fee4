"""A package's version in the lock files of npm, pnpm, Yarn, Bun and Deno.

Lock files run to megabytes, so the one entry is found by searching the text that those tools write.
"""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from flake8_agentcap.project.manifests import Manifest, Pin
from flake8_agentcap.project.ranges import Range, release


class Wanted(NamedTuple):
    """A question for a lock file."""

    package: str
    key: str  # the name under which it is installed: its own, or an alias
    member: str  # the folder of the package of a workspace that asks
    declared: Pin | None  # the range in that folder's manifest


def _is_outsider(lock: Manifest, wanted: Wanted) -> bool:
    """Whether the asking package declares its own version and is no member of this JSON lock file's workspace."""
    if wanted.declared is None or wanted.member == lock.folder:
        return False
    return not re.search(rf'"{re.escape(lock.relative(wanted.member))}":\s*\{{', lock.text)


def _in_package_lock(lock: Manifest, wanted: Wanted) -> Iterator[Pin]:
    if _is_outsider(lock, wanted):
        return
    if "node_modules/" not in lock.text:
        yield from _in_first_package_lock_format(lock, wanted.key)
        return
    # As Node looks for it: in the member's own node_modules, then in each one above.
    folder = lock.relative(wanted.member)
    while True:
        key = re.escape(posixpath.normpath(f"{folder}/node_modules/{wanted.key}"))
        if found := re.search(rf'"{key}":\s*\{{[^{{}}]*?"version":\s*"(?P<version>[^"\n]+)"', lock.text):
            yield from lock.locked([found])
        if found or folder == ".":
            return
        folder = posixpath.dirname(folder) or "."


def _in_first_package_lock_format(lock: Manifest, key: str) -> Iterator[Pin]:
    """Here nested copies look like the top one, so only parsing tells them apart."""
    text = lock.table("dependencies", key).get("version")
    if isinstance(text, str) and release(version := text.rpartition("@")[2]):
        place = lock.find(rf'"{re.escape(key)}":\s*\{{\s*"version":\s*"({re.escape(text)})"')
        yield Pin(place, version, Range(), is_locked=True)


def _in_pnpm_lock(lock: Manifest, wanted: Wanted) -> list[Pin]:
    name, key = re.escape(wanted.package), re.escape(wanted.key)
    version = rf"""["']?(?:/?{name}[@/])?(?P<version>[^\s("'_]+)"""  # an alias repeats the package's name
    if "\nimporters:" in lock.text:
        member = re.escape(lock.relative(wanted.member))
        blocks = list(re.finditer(rf"""\n  ["']?{member}["']?:.*(?:\n(?:    .*)?(?=\n|\Z)|(?!))*+""", lock.text))
    elif wanted.member == lock.folder or wanted.declared is None:
        blocks = list(re.finditer(r"\n(?:d|devD|optionalD)ependencies:(?:\n  .*)*+", lock.text))
    else:
        blocks = []
    direct = re.compile(rf"""\n +["']?{key}["']?:(?:\n +specifier: .*\n +version:)? {version}""")
    for block in blocks:
        # The oldest format lists each range under `specifiers` before the versions, so the last match is the version.
        if pins := list(lock.locked(direct.finditer(lock.text, *block.span()))):
            return pins[-1:]
    if wanted.declared is not None:
        return []
    return list(lock.locked(re.finditer(rf"""\n  ["']?/?{name}[@/]{version}(?<!:)""", lock.text)))


def _in_yarn_lock(lock: Manifest, wanted: Wanted) -> Iterator[Pin]:
    """Entries are keyed by the ranges that they satisfy, whichever member wrote them."""
    key = re.escape(wanted.key)
    entry = rf'\n(?P<keys>(?:[^\s].*, )?"?{key}@.*):\n +"?version"?:? "?(?P<version>[^"\s]+)'
    entries = list(re.finditer(entry, lock.text)) if f"{wanted.key}@" in lock.text else []
    if wanted.declared is not None:
        protocols = ("", "npm:", f"npm:{wanted.package}@")
        keys = {f"{wanted.key}@{protocol}{wanted.declared.text}" for protocol in protocols}
        matching = [found for found in entries if keys & {each.strip(' "') for each in found["keys"].split(",")}]
        entries = matching if matching or wanted.member != lock.folder else entries
    return lock.locked(entries)


def _in_bun_lock(lock: Manifest, wanted: Wanted) -> Iterator[Pin]:
    if _is_outsider(lock, wanted):
        return
    name, own = re.escape(wanted.package), re.escape(wanted.key)
    member = re.search(rf'"{re.escape(lock.relative(wanted.member))}":\s*\{{\s*"name":\s*"([^"\n]+)"', lock.text)
    for key in [f"{re.escape(member[1])}/{own}", own] if member else [own]:
        if found := re.search(rf'"{key}":\s*\[\s*"{name}@(?P<version>[^"\n]+)"', lock.text):
            yield from lock.locked([found])
            return


def _in_deno_lock(lock: Manifest, wanted: Wanted) -> Iterator[Pin]:
    """Each specifier has an entry, in a form that Deno has shortened; so all that the declared range allows count."""
    name = re.escape(wanted.package)
    entry = rf'"npm:{name}(?:@(?P<range>[^"\n]*))?":\s*"(?:npm:{name}@)?(?P<version>[^"_\n]+)'
    entries = list(re.finditer(entry, lock.text))
    if wanted.declared is not None:
        allowed = [found for found in entries if wanted.declared.range.allows(found["version"])]
        entries = [found for found in allowed if found["range"] == wanted.declared.text] or allowed
    return lock.locked(entries)


class LockFormat(NamedTuple):
    manager: str
    pins: Callable[[Manifest, Wanted], Iterable[Pin]]


LOCKS = {
    "npm-shrinkwrap.json": LockFormat("npm", _in_package_lock),
    "package-lock.json": LockFormat("npm", _in_package_lock),
    "pnpm-lock.yaml": LockFormat("pnpm", _in_pnpm_lock),
    "yarn.lock": LockFormat("yarn", _in_yarn_lock),
    "bun.lock": LockFormat("bun", _in_bun_lock),
    "deno.lock": LockFormat("deno", _in_deno_lock),
}
