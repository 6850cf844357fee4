"""`--lsp`: a language server, on the optional pygls."""

from argparse import Namespace
from importlib.util import find_spec

from flake8_agentcap.cli.checker import Checker
from flake8_agentcap.cli.errors import CommandError


def serve(checker: Checker, options: Namespace) -> int:
    if find_spec("pygls") is None:
        raise CommandError("--lsp needs the `lsp` extra: in a clone of agentcap, run `pip install '.[lsp]'`")
    from flake8_agentcap.cli.lsp.server import run
    from flake8_agentcap.cli.lsp.workspace import Workspace

    return run(Workspace(checker, options.cache_dir, not options.no_cache), options.baseline)
