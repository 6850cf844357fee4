"""The command line."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from flake8_agentcap import __version__, settings
from flake8_agentcap.cli.errors import CommandError

FORMATS = ("text", "json", "sarif", "github", "gitlab", "csv")
LANGUAGES = {
    **dict.fromkeys(("python", "py"), "python"),
    **dict.fromkeys(("javascript", "js", "typescript", "ts"), "javascript"),
}

_USAGE = """agentcap [options] [PATH ...] [-d DIR]... [-f FILE]...
       agentcap -l {python,javascript} -p CODE [-p CODE]...
       agentcap --explain CODE | --graph FILE | --show-settings PATH | --lsp"""
_EPILOG = "Exit status: 0 for no finding, 1 for findings, 2 for an error."

_MODES = ("pattern", "explain", "graph", "show_settings", "lsp")
_SCAN_ONLY = ("paths", "dir", "file", "stdin_filename", "format", "list", "list_tools", "show_source", "statistics")
_CHANGES = ("fix", "diff", "write_baseline", "prune_baseline")
_CONFLICTS = {
    **dict.fromkeys(_MODES, (*_MODES, *_SCAN_ONLY, *_CHANGES, "baseline")),
    "lsp": (*_MODES, *_SCAN_ONLY, *_CHANGES),
    "config": ("isolated",),
    "cache_dir": ("no_cache",),
    "prune_baseline": ("diff", "write_baseline", "stdin_filename"),
    "list": (*_CHANGES, "baseline", "statistics"),
    "list_tools": (*_CHANGES, "baseline", "show_source", "statistics", "list"),
    "write_baseline": ("fix", "diff", "baseline", "format", "show_source", "statistics"),
    "diff": ("format", "show_source", "statistics"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CommandError(message)


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    words = list(sys.argv[1:] if argv is None else argv)
    # `parse_intermixed_args` mishandles `--` before Python 3.13.
    end = words.index("--") if "--" in words else len(words)
    parser = _parser()
    options, unknown = parser.parse_known_intermixed_args(words[:end])
    if unknown:
        _refuse_unknown(unknown[0], parser)
    options.paths = [*options.paths, *words[end + 1 :]]
    _settle_pruning(options)
    _check_combination(options)
    return options


def overrides(options: argparse.Namespace) -> dict[str, Any]:
    """The fields of `Settings` that flags replace."""
    fields: dict[str, Any] = {}
    for key in settings.KEYS:
        value = getattr(options, key.replace("-", "_"))
        if isinstance(value, list) and key != "extend-catalog":
            value = ",".join(value)
        if value is not None:
            value = _per_file_ignores(value) if key == "per-file-ignores" else value
            fields |= settings.parse({key: value}, os.getcwd(), "--")
    return fields


def _parser() -> _Parser:
    parser = _Parser(
        prog="agentcap",
        usage=_USAGE,
        description="Find LLM-agent loops with no turn, budget or time cap, in Python, JavaScript and TypeScript.",
        epilog=_EPILOG,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"agentcap {__version__}")

    add = parser.add_argument_group("what to scan").add_argument
    add("paths", nargs="*", metavar="PATH", help="a file or folder, or - for standard input (default: .)")
    add("-d", "--dir", action="append", help="a folder")
    add("-f", "--file", action="append", help="a file")
    add("--stdin-filename", metavar="FILE", help="the file that standard input stands for")
    add("--force-exclude", action="store_true", help="apply exclusions to files named outright too")
    add("-j", "--jobs", type=_jobs, metavar="N", help="processes to use (default: one for each core)")
    add("--no-cache", action="store_true", help="neither read nor write .agentcap_cache")
    add("--cache-dir", metavar="DIR", help="keep the cache there, where another checkout can use it")

    add = parser.add_argument_group("snippets").add_argument
    add("-p", "--pattern", action="append", metavar="CODE", help="print uncapped, safe or invalid for this code")
    add("-l", "--lang", type=_language, metavar="LANG", help="python or javascript (also py, js, typescript, ts)")

    add = parser.add_argument_group("settings (these override pyproject.toml and agentcap.toml)").add_argument
    add("--config", metavar="FILE", help="use this settings file for every file, and read no other")
    add("--isolated", action="store_true", help="read no settings file")
    add("--select", action="append", metavar="CODES", help="report only these codes or prefixes")
    add("--ignore", action="append", metavar="CODES", help="do not report these codes or prefixes")
    add("--per-file-ignores", action="append", metavar="GLOB:CODES", help="do not report these codes in these files")
    add("--exclude", action="append", metavar="GLOBS", help="skip these files and folders")
    add("--strict", action=argparse.BooleanOptionalAction, help="also report caps that cannot be proven (AGC007)")
    add("--max-turns", type=int, metavar="N", help="a turn cap above this is no cap (default: 1000)")
    add("--max-usd", type=float, metavar="N", help="a budget above this many dollars is no cap")
    add("--max-seconds", type=float, metavar="N", help="a time limit above this is no cap")
    add("--max-calls", type=int, metavar="N", help="the most model calls that one start of a loop may make (AGC009)")
    add("--require", action="append", metavar="UNITS", help="demand written caps in turns, usd, tokens or seconds")
    add("--approval-threshold", type=int, metavar="N", help="records that may be deleted unapproved (default: 5)")
    add("--trust-cap", action="append", dest="trusted_caps", metavar="NAME", help="count this option as a cap")
    add("--fix-turns", type=int, metavar="N", help="the cap to write where a framework has no default (default: 50)")
    add("--extend-catalog", action="append", metavar="FILE", help="a TOML file that describes another framework")
    add("--audit-suppressions", action=argparse.BooleanOptionalAction, help="report idle or bare suppressions (AGC902)")
    add("--ignore-noqa", action="store_true", default=None, help="report the findings that comments silence, too")

    add = parser.add_argument_group("output").add_argument
    add("--format", choices=FORMATS, help="(default: text; csv is for the two lists)")
    add("--show-source", action="store_true", help="show each finding's code, trail and fix; with --list, each sum")
    add("--statistics", action="store_true", help="count the findings by code, on standard error")
    add("--list", action="store_true", help="list every agent loop with its bound, safe ones too")
    add("--list-tools", action="store_true", help="list every tool that can run or delete, with its guard")
    add("--exit-zero", action="store_true", help="exit with 0 even when there are findings")

    add = parser.add_argument_group("existing findings").add_argument
    add("--fix", action="store_true", help="write the missing caps into the files")
    add("--diff", action="store_true", help="print what --fix would change, and change nothing")
    add("--baseline", metavar="FILE", help="report only findings that this file does not hold")
    add("--write-baseline", metavar="FILE", help="record the present findings in this file")
    add(
        "--prune-baseline",
        nargs="?",
        const=True,
        metavar="FILE",
        help="as --baseline, and drop the entries that no longer match (default: the file of --baseline)",
    )

    add = parser.add_argument_group("other modes").add_argument
    add("--explain", metavar="CODE", help="describe a rule")
    add("--graph", metavar="FILE", help="print the file's LangGraph graphs as Mermaid")
    add("--show-settings", metavar="PATH", help="print the settings that apply there, and where each comes from")
    add("--lsp", action="store_true", help="run the language server on standard input and output")
    return parser


def _refuse_unknown(word: str, parser: _Parser) -> NoReturn:
    flags = re.findall(r"(?<![\w-])--[a-z-]*[a-z]\b(?!-)", parser.format_help())
    hint = settings.suggestion(word.partition("=")[0], flags)
    raise CommandError(f"unknown option {word!r}; {hint if hint.endswith('?') else 'see --help'}")


def _settle_pruning(options: argparse.Namespace) -> None:
    """Leaves the file in `baseline`, and a switch in `prune_baseline`."""
    word, options.prune_baseline = options.prune_baseline, options.prune_baseline is not None
    if word is True and options.baseline is None:
        raise CommandError("--prune-baseline needs a file, after it or in --baseline")
    if isinstance(word, str) and options.baseline is None:
        options.baseline = word
    elif isinstance(word, str) and word != options.baseline:
        options.paths.append(word)


def _check_combination(options: argparse.Namespace) -> None:
    given = {name for name, value in vars(options).items() if value not in (None, False, [])}
    if options.format == "text":
        given.remove("format")
    for name, others in _CONFLICTS.items():
        for other in others:
            if name != other and {name, other} <= given:
                raise CommandError(f"{_flag(name)} cannot be combined with {_flag(other)}")
    if ("pattern" in given) != ("lang" in given):
        raise CommandError("--pattern needs --lang" if options.pattern else "--lang needs --pattern")
    listing = "--list" if options.list else "--list-tools" if options.list_tools else None
    if listing and options.format not in (None, "text", "json", "csv"):
        raise CommandError(f"{listing} prints text or json, or csv for a spreadsheet; not {options.format}")
    if options.format == "csv" and not listing:
        raise CommandError("--format csv needs --list or --list-tools")
    if options.show_source and "format" in given:
        raise CommandError(f"--show-source cannot be combined with --format {options.format}")
    if "-" in options.paths or options.stdin_filename is not None:
        if not options.stdin_filename:
            raise CommandError("reading standard input needs --stdin-filename, which tells the language")
        if options.dir or options.file or set(options.paths) - {"-"}:
            raise CommandError("standard input cannot be combined with other paths")


def _flag(name: str) -> str:
    return "paths" if name == "paths" else f"--{name.replace('_', '-')}"


def _language(word: str) -> str:
    if word.lower() not in LANGUAGES:
        raise argparse.ArgumentTypeError(f"unknown language {word!r}; {settings.suggestion(word, LANGUAGES)}")
    return LANGUAGES[word.lower()]


def _jobs(word: str) -> int | None:
    if word == "auto":
        return None
    if not word.isdecimal() or int(word) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number of at least 1, or auto, not {word!r}")
    return int(word)


def _per_file_ignores(text: str) -> dict[str, list[str]]:
    """flake8's notation: `tests/*:AGC001,AGC002 demo.py:AGC`."""
    table: dict[str, list[str]] = {}
    codes = None
    for word in re.sub(r"\s*:\s*", ":", text).replace(",", " ").split():
        glob, colon, code = word.rpartition(":")
        if colon:
            codes = table.setdefault(glob, [])
        if codes is None:
            raise CommandError(f"--per-file-ignores: expected GLOB:CODES, not {word!r}")
        codes.append(code)
    return table
