"""The graph rules' settings, and the picture in the docs."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TOOL = """
import requests
from langchain_core.tools import tool
from langgraph.types import interrupt

@tool
def purge(ids: list[str]):
    if len(ids) {test} and not interrupt(ids):
        return "refused"
    for account in ids:
        requests.delete(f"https://example.com/accounts/{{account}}")
"""


def agentcap(*arguments, cwd):
    command = [sys.executable, "-m", "flake8_agentcap", "--no-cache", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False).stdout


def test_the_docs_show_the_real_picture():
    picture = agentcap("--graph", "examples/staging-cleanup/python/before.py", cwd=ROOT)
    assert "unguarded" in picture
    assert f"```mermaid\n{picture}```" in (ROOT / "docs" / "staging-cleanup.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("threshold", "reported"), [(5, {"> 6", ">= 7", "> 500"}), (6, {"> 500"})])
def test_approval_must_start_at_the_threshold(tmp_path, threshold, reported):
    tests = ["> 5", ">= 6", "> 6", ">= 7", "> 500"]
    for number, test in enumerate(tests):
        (tmp_path / f"tool{number}.py").write_text(TOOL.format(test=test))
    output = agentcap("--approval-threshold", str(threshold), cwd=tmp_path)
    assert {test for number, test in enumerate(tests) if f"tool{number}.py" in output} == reported
