"""One module for each way of printing results."""

from collections.abc import Sequence
from importlib import import_module

from flake8_agentcap.cli.documents import Documents
from flake8_agentcap.verdict import Finding


def render(format_name: str, findings: Sequence[Finding], documents: Documents, show_source: bool) -> str:
    """Each format is the module of its name, with a `render` of these two arguments."""
    module = import_module(f"{__name__}.{'source' if show_source else format_name}")
    report: str = module.render(findings, documents)
    return report
