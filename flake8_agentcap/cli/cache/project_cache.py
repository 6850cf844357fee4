"""One project's stored reports, and which of them still hold.

All are dropped when the layout changes: the set of files, a manifest, or agentcap itself. After a change to a source
file, a report stays unless that file is its own, is among its `reads`, or now holds one of its `searches`.
"""

import errno
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from flake8_agentcap.cli.cache import codec, store
from flake8_agentcap.cli.cache.stamps import FAILED, Stamps, digest_of, tool_digest
from flake8_agentcap.cli.checker import UNREADABLE, Checker
from flake8_agentcap.cli.discovery import Targets
from flake8_agentcap.cli.documents import Documents, is_source
from flake8_agentcap.project.files import Listing, Probe, is_manifest
from flake8_agentcap.project.roots import project_root
from flake8_agentcap.settings import Settings
from flake8_agentcap.verdict import FileReport

_PASSING_TROUBLE = ("memory", *map(os.strerror, (errno.EMFILE, errno.ENFILE, errno.EIO)))


class _Entry(NamedTuple):
    settings: str  # a digest
    report: object  # encoded; empty if it holds nothing, and None if the filter passed over the file
    reads: str  # the names of its groups, as one string that a warm scan need not take apart
    searches: list[str]


def caches_for(checker: Checker, targets: Targets) -> list["ProjectCache"]:
    """Validating a cache takes a walk of its whole project, which a few named files would not repay."""
    roots = {project_root(os.path.join(folder, "_"), os.getcwd()) for folder in targets.folders}
    roots = {root for root in roots if root in targets.folders or os.path.exists(os.path.join(root, ".git"))}
    return [ProjectCache(root, checker, list(checker.walker.listings(root))) for root in sorted(roots)]


class ProjectCache:
    def __init__(self, root: str, checker: Checker, listings: list[Listing]) -> None:
        self._root, self._checker = root, checker
        self._listings = {listing.prefix: listing for listing in listings}
        self._settings_keys: dict[int, str] = {}
        stored = store.load(root)
        stored = stored if stored.get("tool") == tool_digest() else {}
        self._stamps = Stamps(stored.get("stamps", {}))
        self._sources = {listing.prefix + name for listing in listings for name in listing.kept if is_source(name)}
        changed = {path for path in self._sources if self._stamps.has_changed(path)}
        self._layout = self._layout_digest(listings)
        # Paths outside the walk on which some report depends.
        self._outside: list[str] = stored.get("outside", [])
        self._entries: dict[str, Sequence[Any]] = stored.get("entries", {})
        # The groups of files that reports have read, as positions among the sorted sources.
        self._groups: dict[str, str] = stored.get("groups", {})
        if stored.get("layout") != self._layout or any(map(self._stamps.has_changed, self._outside)):
            self._outside, self._entries = [], {}
        elif changed:
            self._drop_affected(changed)

    def known(self, paths: Iterable[str]) -> dict[str, FileReport | None]:
        """The reports that still hold. None stands for an empty one."""
        return {
            path: codec.decode(entry[1]) if entry[1] else None
            for path in paths
            if (entry := self._entries.get(path)) and entry[0] == self._settings_key(path)
        }

    def save(self, fresh: Mapping[str, FileReport | None], probes: Iterable[Probe]) -> None:
        fresh = {path: report for path, report in fresh.items() if self._can_keep(path, report)}
        if not fresh and self._stamps.new == self._stamps.old:
            return
        groups = {group for report in fresh.values() if report for group in report.reads}
        outside = set(self._outside).union(*(group - self._sources for group in groups))
        outside.update(
            path for root, path in probes if os.path.join(root, "") in self._listings and self._escapes(path)
        )
        for path in outside:
            self._stamps.digest(path)
        if self._stamps.any_touched():
            return
        names = self._add_groups(groups)
        entries = self._entries | {path: self._entry(path, report, names) for path, report in fresh.items()}
        used = {name: self._groups[name] for entry in entries.values() for name in _Entry(*entry).reads.split()}
        content = {"tool": tool_digest(), "layout": self._layout, "stamps": self._stamps.new}
        store.save(self._root, content | {"outside": sorted(outside), "entries": entries, "groups": used})

    def _add_groups(self, groups: Iterable[frozenset[str]]) -> dict[frozenset[str], str]:
        """Gives each its name."""
        numbers = {path: str(number) for number, path in enumerate(sorted(self._sources))}
        names = {}
        for name, group in enumerate(groups, max(map(int, self._groups), default=0) + 1):
            names[group] = str(name)
            self._groups[str(name)] = " ".join(numbers[path] for path in group if path in numbers)
        return names

    def _can_keep(self, path: str, report: FileReport | None) -> bool:
        if path not in self._sources or self._stamps.digest(path).startswith(FAILED):
            return False
        failures = [finding.message for finding in (report.findings if report else ()) if finding.code == UNREADABLE]
        return not any(word in message for message in failures for word in _PASSING_TROUBLE)

    def _layout_digest(self, listings: list[Listing]) -> str:
        parts = []
        for listing in listings:
            parts.append(f"{listing.prefix} {listing.error is None}")
            for sign, names in (("+", listing.kept), ("-", listing.ignored)):
                for name in names:
                    if name.endswith((os.sep, "agentcap.toml")) or (is_source(name) and name != "setup.py"):
                        parts.append(sign + name)
                    elif is_manifest(name) or listing.prefix.endswith(f"{os.sep}requirements{os.sep}"):
                        parts.append(sign + name + self._stamps.digest(listing.prefix + name))
        # Outside a repository, where a project begins can depend on the working directory.
        cwd = "" if os.path.exists(os.path.join(self._root, ".git")) else os.getcwd()
        return digest_of((cwd, os.getuid() if hasattr(os, "getuid") else 0, parts))

    def _drop_affected(self, changed: set[str]) -> None:
        """The filter follows imports and does not say which, so all its answers go."""
        entries = {path: _Entry(*entry) for path, entry in self._entries.items() if entry[1] is not None}
        words = {word for entry in entries.values() for word in entry.searches}
        present: set[str] = set()
        for path in changed if words else ():
            if (document := Documents().get(path)) is not None:
                present |= {word for word in words - present if word in document.source.text}
        numbers = {str(number) for number, path in enumerate(sorted(self._sources)) if path in changed}
        stale = {name for name, group in self._groups.items() if not numbers.isdisjoint(group.split())}
        self._entries = {
            path: entry
            for path, entry in entries.items()
            if path not in changed and stale.isdisjoint(entry.reads.split()) and present.isdisjoint(entry.searches)
        }

    def _entry(self, path: str, report: FileReport | None, names: Mapping[frozenset[str], str]) -> _Entry:
        if report is None:
            return _Entry(self._settings_key(path), None, "", [])
        bare = report._replace(reads=frozenset(), searches=frozenset())
        reads = " ".join(names[group] for group in report.reads)
        return _Entry(self._settings_key(path), codec.encode(bare) if any(bare) else [], reads, list(report.searches))

    def _escapes(self, probe: str) -> bool:
        """Whether the layout leaves open what a probe finds."""
        if not probe.startswith(os.path.join(self._root, "")) or not probe.endswith(os.sep):
            return True
        folder, name = probe, ""
        while folder not in self._listings:
            parent, name = os.path.split(folder[:-1])
            folder = os.path.join(parent, "")
        listing, name = self._listings[folder], name + os.sep
        return name in listing.ignored or name in listing.kept

    def _settings_key(self, path: str) -> str:
        settings = self._checker.settings_for(path)
        if (key := self._settings_keys.get(id(settings))) is None:
            catalogs = [Stamps({}).digest(catalog) for catalog in settings.extend_catalog]
            key = self._settings_keys[id(settings)] = digest_of(
                (_for_analysis(settings), catalogs, self._checker.lists_loops)
            )[:12]
        return key


def _for_analysis(settings: Settings) -> Settings:
    """These four only choose among results, after the cache."""
    return settings._replace(select=(), ignore=(), per_file_ignores=(), exclude=())
