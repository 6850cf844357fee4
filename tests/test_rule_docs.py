"""The rules' texts: their examples run, and codes, pages and fixtures agree."""

import re
import runpy

import pytest
from markers import MARKER
from support import ROOT

from flake8_agentcap.rules import RULES
from flake8_agentcap.settings import CODES

SUFFIXES = {"python": ".py", "typescript": ".ts", "javascript": ".js"}
TURNED_ON = {
    "AGC007": ["--strict"],
    "AGC008": ["--require", "turns,usd"],
    "AGC009": ["--max-calls", "500"],
    "AGC902": ["--audit-suppressions"],
}
each_rule = pytest.mark.parametrize("rule", RULES.values(), ids=list(RULES))


@each_rule
def test_the_examples_give_the_findings_that_they_mark(project, rule):
    marked = []
    for number, (language, code) in enumerate(re.findall(r"```(\w+)\n(.*?)```", rule.text, re.DOTALL)):
        name = f"example{number}{SUFFIXES[language]}"
        project.write({name: code})
        comments = (re.search(r"(?:#|//) (AGC\d{3})$", line) for line in code.splitlines())
        marked += [f"{name}:{line} {comment[1]}" for line, comment in enumerate(comments, 1) if comment]
    assert [mark.split(".")[1][:2] for mark in marked if mark.endswith(rule.code)] == ["py", "ts"]
    assert project.found(*TURNED_ON.get(rule.code, ())) == marked


@each_rule
def test_a_rule_is_named_for_its_file_and_shows_the_repair(rule):
    assert rule.check.__module__ == f"flake8_agentcap.rules.{rule.name.replace('-', '_')}"
    assert "Use instead:" in rule.text or rule.code == "AGC901"


def test_settings_readme_and_fixtures_have_the_same_codes():
    assert tuple(RULES) == CODES
    rows = re.findall(r"^\| (AGC\d{3}) \| ([a-z-]+) \|", (ROOT / "README.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert rows == [(rule.code, rule.name) for rule in RULES.values()]

    fixtures = [path for folder in ("cases", "forms") for path in (ROOT / "tests" / folder).rglob("*.*")]
    texts = (path.read_text(encoding="utf-8", errors="replace") for path in fixtures if path.is_file())
    assert {code for text in texts for _, codes in MARKER.findall(text) for code in codes.split("|")} == set(CODES)


def test_the_page_of_rules_is_current():
    generator = runpy.run_path(str(ROOT / "docs" / "generate_rules.py"))
    assert generator["PAGE"].read_text(encoding="utf-8") == generator["render"](), "run docs/generate_rules.py"
