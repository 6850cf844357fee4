"""Standard output and standard error: plain text, colour and closed pipes."""

import io
import os
import re
import sys
from typing import NamedTuple, TextIO

from flake8_agentcap.cli.errors import CommandError

# Controls, line separators, the marks that reorder text, and the stray bytes of a file name.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LOG_COMMAND = re.compile(r"(##(?:vso)?)\[")  # GitHub Actions and Azure Pipelines obey it anywhere in a line
_EMPHASISED = ("red", "yellow", "blue")


class Palette(NamedTuple):
    enabled: bool = False

    def paint(self, style: str, text: str) -> str:
        if not self.enabled:
            return text
        from rich.style import Style

        return Style.parse(f"bold {style}" if style in _EMPHASISED else style).render(text)


def palette() -> Palette:
    if os.environ.get("NO_COLOR"):
        return Palette(enabled=False)
    return Palette(os.environ.get("FORCE_COLOR", "") not in ("", "0") or is_terminal(sys.stdout))


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def prepare() -> None:
    """A name that the terminal's encoding lacks is spelt out instead of ending the run."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def plain(text: str) -> str:
    """Text from a user's file, unable to start a new line or to steer the terminal or a CI runner."""
    text = _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
    return _LOG_COMMAND.sub(r"\1\\x5b", text)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def write(output: str | bytes) -> None:
    """Print results. A reader that has left, as `head` does, changes neither the work nor the exit status."""
    if sys.stdout is None:
        return
    try:
        if isinstance(output, bytes):
            sys.stdout.buffer.write(output)
        else:
            sys.stdout.write(output)
        sys.stdout.flush()
    except OSError as error:
        _discard(sys.stdout)
        if not isinstance(error, BrokenPipeError):
            raise CommandError(f"cannot write the report: {error.strerror}") from None


def note(line: str) -> None:
    """Print one line that is no result: a count, a reason or an error."""
    if sys.stderr is None:
        return
    try:
        print(plain(line), file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def warn(line: str) -> None:
    note(f"agentcap: warning: {line}")


def _discard(stream: TextIO) -> None:
    """Otherwise the interpreter fails on what is still buffered as it exits."""
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
