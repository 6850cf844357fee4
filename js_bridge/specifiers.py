"""Module specifiers, in their plain form."""

from flake8_agentcap.npm import published


def plain(specifier: str) -> str:
    """`node:fs` is `fs`; Deno's `npm:ai@5/rsc` and `https://esm.sh/ai@5/rsc` are `ai/rsc`."""
    found = published(specifier) if ":" in specifier else None
    return found.module if found else specifier.removeprefix("node:")
