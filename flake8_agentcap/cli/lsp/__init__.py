"""`--lsp`: a language server, on the optional pygls."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

from flake8_agentcap.cli.errors import CommandError


def serve(overrides: Mapping[str, Any]) -> int:
    if find_spec("pygls") is None:
        raise CommandError("--lsp needs the `lsp` extra: in a clone of agentcap, run `pip install '.[lsp]'`")
    from flake8_agentcap.cli.lsp.server import run

    return run(overrides)
