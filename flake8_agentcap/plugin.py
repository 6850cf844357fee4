"""The flake8 adapter. An exception here would end the whole run, so every fault becomes an AGC901."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, ClassVar

from flake8_agentcap import __version__, settings
from flake8_agentcap.engine import Engine
from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.python import PythonFrontEnd

if TYPE_CHECKING:
    from argparse import Namespace

_OPTIONS: dict[str, dict[str, Any]] = {
    "strict": {"action": "store_true", "help": "also report loops whose cap cannot be proven (AGC007)"},
    "max-turns": {"type": int, "metavar": "N", "help": "the highest turn cap that counts as one (1000)"},
    "max-usd": {"type": float, "metavar": "N", "help": "the highest budget, in dollars, that counts as a cap"},
    "max-seconds": {"type": float, "metavar": "N", "help": "the longest time limit that counts as a cap"},
    "max-calls": {"type": int, "metavar": "N", "help": "the most model calls for one start of a loop (AGC009)"},
    "require": {"comma_separated_list": True, "metavar": "UNITS", "help": "units that need a written cap (AGC008)"},
    "approval-threshold": {"type": int, "metavar": "N", "help": "records that may be deleted without approval (5)"},
    "audit-suppressions": {"action": "store_true", "help": "report idle or unexplained suppressions (AGC902)"},
    "trusted-caps": {"comma_separated_list": True, "metavar": "NAMES", "help": "options to count as caps"},
    "extend-catalog": {
        "comma_separated_list": True,
        "normalize_paths": True,
        "metavar": "FILES",
        "help": "TOML files that describe more frameworks",
    },
}
_PAUSE_BETWEEN_RUNS = 1.0  # seconds


class _Engines:
    """Shares what was read among the files of one run. An editor's process outlives a run, and files change between."""

    def __init__(self) -> None:
        self._engines: dict[settings.Settings, Engine] = {}
        self._checked: set[str] = set()
        self.last_used = 0.0

    def get(self, chosen: settings.Settings, path: str) -> Engine:
        if path in self._checked or time.monotonic() - self.last_used > _PAUSE_BETWEEN_RUNS:
            self._engines.clear()
            self._checked.clear()
        self._checked.add(path)
        if chosen not in self._engines:
            self._engines[chosen] = Engine(chosen, [PythonFrontEnd()])
        return self._engines[chosen]


class Plugin:
    name = "flake8-agentcap"
    version = __version__
    _overrides: ClassVar[dict[str, object]] = {}
    _engines: ClassVar[_Engines] = _Engines()

    def __init__(self, tree: object, filename: str, lines: Sequence[str]) -> None:
        """flake8 takes a plugin for one that sees whole files by its parameter `tree`."""
        self._path, self._text = os.path.abspath(filename), "".join(lines)

    @staticmethod
    def add_options(manager: Any) -> None:
        for key, details in _OPTIONS.items():
            manager.add_option(f"--agentcap-{key}", default=None, parse_from_config=True, **details)

    @classmethod
    def parse_options(cls, options: Namespace) -> None:
        given = {key: getattr(options, f"agentcap_{key.replace('-', '_')}", None) for key in _OPTIONS}
        cls._overrides = {key: value for key, value in given.items() if value is not None and value != []}
        if getattr(options, "disable_noqa", False):
            cls._overrides["ignore-noqa"] = True
        cls._engines = _Engines()

    def run(self) -> Iterator[tuple[int, int, str, type[Plugin]]]:
        try:
            found = self._findings()
        except settings.SettingsError as error:
            found = [(1, 0, f"AGC901 the file could not be checked: {error}")]
        except Exception as error:
            found = [(1, 0, f"AGC901 the file could not be checked: a fault in agentcap ({type(error).__name__})")]
        self._engines.last_used = time.monotonic()
        yield from ((*row, type(self)) for row in found)

    def _findings(self) -> list[tuple[int, int, str]]:
        chosen = settings.load(os.path.dirname(self._path))
        chosen = chosen._replace(**settings.parse(self._overrides, os.getcwd(), "agentcap-"))
        if chosen.excludes(self._path):
            return []
        report = self._engines.get(chosen, self._path).check(self._path, self._text)
        if report.findings or chosen.audit_suppressions:
            from flake8_agentcap.suppression import with_suppressions

            front_end = PythonFrontEnd()
            with suppress(Unreadable):  # It has its AGC901.
                report = with_suppressions(report, front_end.source(self._path, self._text), front_end, chosen)
        findings = (found for found in report.findings if chosen.reports(found.code, self._path))
        return [(found.place.line, found.place.column - 1, f"{found.code} {found.message}") for found in findings]
