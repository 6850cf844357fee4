"""Check mode: one word for each `--pattern`."""

import os
from collections.abc import Sequence

from flake8_agentcap.cli import console
from flake8_agentcap.cli.checker import Checker
from flake8_agentcap.verdict import Verdict


def check_snippets(checker: Checker, language: str, snippets: Sequence[str]) -> int:
    engine = checker.engine(checker.settings_in(os.getcwd()))
    status = 0
    for number, snippet in enumerate(snippets, 1):
        verdict, reason = engine.check_snippet(language, snippet)
        console.write(f"{verdict or 'invalid'}\n")
        if reason:
            console.note(f"pattern {number}: {reason}")
        if verdict is Verdict.UNCAPPED:
            status = 1
    return status
