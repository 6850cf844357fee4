"""A project's files now, and how they differ from what an earlier run saw."""

import os
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from flake8_agentcap.cli.cache.stamps import Stamps, digest_of
from flake8_agentcap.cli.documents import is_source
from flake8_agentcap.project.files import TOOL_CACHES, Listing, Probe, Walker, is_manifest, stem
from flake8_agentcap.project.tree import leads_to_folder

_MARK_A_PROJECT = (f".git{os.sep}", "agentcap.toml")


class Snapshot:
    def __init__(self, root: str, walker: Walker, old: Mapping[str, Any]) -> None:
        """`old` is an earlier one's `state`."""
        self.root, self._prefix = root, os.path.join(root, "")
        self._listings = {listing.prefix: listing for listing in walker.listings(root)}
        self._names = {prefix: _names_in(walker, prefix) for prefix in self._listings}
        self.stamps = Stamps(old.get("stamps", {}))
        self.sources = {one.prefix + name for one in self._listings.values() for name in one.kept if is_source(name)}
        self._layout = digest_of(self._layout_parts())
        # What was read or listed beyond the walk, and the checksums of the paths that were asked about within it.
        self._outside: set[str] = set(old.get("outside", ()))
        self._guesses: set[int] = set(old.get("guesses", ()))
        ignored = {one.prefix + name for one in self._listings.values() for name in one.ignored if is_manifest(name)}
        earlier = {path for path in self.stamps.old.keys() - self._outside - ignored if is_source(path)}
        self.added_or_removed = self.sources ^ earlier
        self.changed = self.added_or_removed | set(filter(self.stamps.has_changed, self.sources))
        # Whether a version, a project's bounds or where an import leads may differ, which can affect any file.
        self.is_reshaped = (
            old.get("layout") != self._layout
            or any(map(self.stamps.has_changed, self._outside))
            or (old["place"] != digest_of(root) and not all(path.startswith(self._prefix) for path in self._outside))
            or any(self._checksum(*entry) in self._guesses for entry in self._new_or_gone(old["names"]))
        )
        if self.is_reshaped:
            self.stamps.forget(filter(is_source, self._outside - self.sources))
            self._outside, self._guesses = set(), set()
        self._outside -= self.sources
        self.is_as_before = self._names == old.get("names")

    def watch(self, probes: Iterable[Probe], guesses: Iterable[tuple[str, str]]) -> None:
        """Notes what some result has come to depend on, besides the sources."""
        for root, path in probes:
            if os.path.join(root, "") in self._listings and path not in self.sources and self._escapes(path):
                self._outside.add(path)
                self.stamps.digest(path)
        for folder, name in guesses:
            while f"{folder}{os.sep}".startswith(self._prefix) and folder + os.sep not in self._listings:
                folder, name = stem(*os.path.split(folder))  # the first folder on the way that may yet appear
            self._guesses.add(self._checksum(folder, name))

    def state(self) -> dict[str, Any]:
        watched = {"place": digest_of(self.root), "outside": sorted(self._outside), "guesses": sorted(self._guesses)}
        return {"layout": self._layout, "stamps": self.stamps.new, "names": self._names} | watched

    def _layout_parts(self) -> list[str]:
        # Outside a repository, where a project begins can depend on the working directory.
        parts = ["" if os.path.exists(self._prefix + ".git") else os.path.relpath(os.getcwd(), self.root)]
        for listing in self._listings.values():
            parts += (listing.prefix.removeprefix(self._prefix) + part for part in self._deciding(listing))
        return parts

    def _deciding(self, listing: Listing) -> Iterator[str]:
        if listing.error is not None:
            yield "!"
        is_of_lists = listing.prefix.endswith(f"{os.sep}requirements{os.sep}")
        for sign, names in (("+", listing.kept), ("-", listing.ignored)):
            for name in names:
                if name in _MARK_A_PROJECT:
                    yield sign + name
                elif is_manifest(name) or (is_of_lists and not (name.endswith(os.sep) or is_source(name))):
                    yield sign + name + self.stamps.digest(listing.prefix + name)

    def _new_or_gone(self, old: Mapping[str, str]) -> Iterator[tuple[str, str]]:
        """The `stem` of each entry that has appeared or vanished."""
        for prefix in self._names.keys() | old.keys():
            if (now := self._names.get(prefix, "")) == (then := old.get(prefix, "")):
                continue
            before, after = set(then.split("\0")), set(now.split("\0"))
            folder = os.path.dirname(prefix)
            yield from (stem(folder, name.rstrip(os.sep)) for name in before ^ after if name)
            if _has_python(before) != _has_python(after) or prefix not in old or prefix not in self._names:
                # That can make a namespace package of the folders above.
                while folder.startswith(self._prefix):
                    folder, name = os.path.split(folder)
                    yield stem(folder, name)
                    if not _has_python(before ^ after) or _has_python(old.get(folder + os.sep, "").split("\0")):
                        break

    def _checksum(self, folder: str, name: str) -> int:
        return zlib.crc32(os.fsencode(f"{folder.removeprefix(self.root)}/{name}"))

    def _escapes(self, probe: str) -> bool:
        """Whether the walk leaves open what a probe finds."""
        if not probe.startswith(self._prefix) or not probe.endswith(os.sep):
            return True
        folder, name = probe, ""
        while folder not in self._listings:
            parent, name = os.path.split(folder[:-1])
            folder = os.path.join(parent, "")
        listing, name = self._listings[folder], name + os.sep
        return name in listing.ignored or name in listing.kept


def _names_in(walker: Walker, prefix: str) -> str:
    try:
        entries = [entry for name, entry in walker.entries(prefix).items() if name not in TOOL_CACHES]
    except OSError:
        return ""
    return "\0".join(sorted(entry.name + os.sep * leads_to_folder(entry) for entry in entries))


def _has_python(names: Iterable[str]) -> bool:
    return any(name.endswith(".py") for name in names)
