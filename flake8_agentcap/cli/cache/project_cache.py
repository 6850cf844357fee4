"""One project's stored reports, and which of them still hold.

All are dropped when the layout changes: the set of files, a manifest, or agentcap itself. After a change to a source
file, those of its language stay unless the analysis has parsed it, or has looked for a word that it now holds.
"""

import errno
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from flake8_agentcap.cli.cache import codec, store
from flake8_agentcap.cli.cache.stamps import FAILED, Stamps, digest_of, tool_digest
from flake8_agentcap.cli.checker import UNREADABLE, Checker
from flake8_agentcap.cli.discovery import Targets
from flake8_agentcap.cli.documents import FRONT_ENDS, Documents, is_source
from flake8_agentcap.index.words import words_in
from flake8_agentcap.project.files import Listing, Probe, is_manifest
from flake8_agentcap.project.roots import project_root
from flake8_agentcap.settings import Settings
from flake8_agentcap.verdict import FileReport

_PASSING_TROUBLE = ("memory", *map(os.strerror, (errno.EMFILE, errno.ENFILE, errno.EIO)))


class _Entry(NamedTuple):
    settings: str  # a digest
    report: object  # encoded; empty if it holds nothing, and None if the file was passed over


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
        self._reads: list[str] = stored.get("reads", [])
        self._searches: list[str] = stored.get("searches", [])
        self._damage: dict[str, list[str]] = stored.get("damage", {})  # by the digest of the scanned paths
        self._stored_damage = self._damage
        if stored.get("layout") != self._layout or any(map(self._stamps.has_changed, self._outside)):
            self._damage = {}
            self._outside, self._entries, self._reads, self._searches = [], {}, [], []
        elif changed:
            self._drop_affected(changed)

    def known(self, paths: Iterable[str]) -> dict[str, FileReport | None]:
        """The reports that still hold. None stands for an empty one."""
        return {
            path: codec.decode(entry[1]) if entry[1] else None
            for path in paths
            if (entry := self._entries.get(path)) and entry[0] == self._settings_key(path)
        }

    def damage(self, paths: list[str], find: Callable[[list[str]], list[str]]) -> list[str]:
        """The warnings about manifests, which no change to a source file affects."""
        if not self._sources.issuperset(paths):
            return find(paths)
        if (key := digest_of(paths)) not in self._damage:
            self._damage = {key: find(paths)}
        return self._damage[key]

    def save(self, fresh: Mapping[str, FileReport | None], probes: Iterable[Probe]) -> None:
        reports = [report for path, report in fresh.items() if report and path in self._sources]
        fresh = {path: report for path, report in fresh.items() if self._can_keep(path, report)}
        if not fresh and self._stamps.new == self._stamps.old and self._damage is self._stored_damage:
            return
        reads = set(self._reads).union(*(report.reads for report in reports))
        searches = set(self._searches).union(*(report.searches for report in reports))
        outside = set(self._outside) | (reads - self._sources)
        outside.update(
            path for root, path in probes if os.path.join(root, "") in self._listings and self._escapes(path)
        )
        for path in outside:
            self._stamps.digest(path)
        if self._stamps.any_touched():
            return
        entries = self._entries | {path: self._entry(path, report) for path, report in fresh.items()}
        content = {"tool": tool_digest(), "layout": self._layout, "stamps": self._stamps.new, "entries": entries}
        depends = {"outside": sorted(outside), "reads": sorted(reads), "searches": sorted(searches)}
        store.save(self._root, content | depends | {"damage": self._damage})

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
        """A file that was passed over does not say what that depended on, so those answers all go."""
        documents = filter(None, map(Documents().get, changed))
        present = frozenset().union(*(words_in(document.source.text) for document in documents))
        parts = [word[:-1] for word in self._searches if word.endswith("*")]
        is_found = not present.isdisjoint(self._searches) or any(part in word for part in parts for word in present)
        if is_found or not changed.isdisjoint(self._reads):
            ends = tuple(
                end for one in FRONT_ENDS for end in one.suffixes if any(p.endswith(one.suffixes) for p in changed)
            )
            self._entries = {path: entry for path, entry in self._entries.items() if not path.endswith(ends)}
        self._entries = {path: one for path, one in self._entries.items() if one[1] is not None and path not in changed}

    def _entry(self, path: str, report: FileReport | None) -> _Entry:
        if report is None:
            return _Entry(self._settings_key(path), None)
        bare = report._replace(reads=frozenset(), searches=frozenset())
        return _Entry(self._settings_key(path), codec.encode(bare) if any(bare) else [])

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
