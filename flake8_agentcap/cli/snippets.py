"""Check mode: one word for each `--pattern`."""

import os
import textwrap
from collections.abc import Sequence

from flake8_agentcap.cli import console
from flake8_agentcap.cli.checker import Checker
from flake8_agentcap.verdict import Verdict


def check_snippets(checker: Checker, language: str, snippets: Sequence[str]) -> bool:
    """Whether any is uncapped."""
    engine = checker.engine(checker.settings_in(os.getcwd()))
    any_uncapped = False
    for number, snippet in enumerate(snippets, 1):
        verdict, reason = engine.check_snippet(language, textwrap.dedent(snippet))
        console.write(f"{verdict or 'invalid'}\n")
        if reason:
            console.note(f"pattern {number}: {reason}")
        any_uncapped |= verdict is Verdict.UNCAPPED
    return any_uncapped
