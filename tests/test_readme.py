"""The README shows real output, and the pages' links lead somewhere."""

import re
import shlex
import shutil

import pytest
from support import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_each_command_prints_what_is_shown(project, monkeypatch):
    shutil.copytree(ROOT / "examples" / "support-desk", "examples/support-desk", ignore=shutil.ignore_patterns(".*"))
    shown = "".join(re.findall(r"```console\n(.*?)```", README, re.DOTALL))
    printed = ""
    for line in re.findall(r"^\$ (.*)", shown, re.MULTILINE):
        command, *arguments = shlex.split(line)
        printed += f"$ {line}\n"
        if command == "cd":
            monkeypatch.chdir(*arguments)
        else:
            printed += project.run(*arguments).out
    assert "AGC001" in printed
    assert shown == printed


def test_ci_runs_the_test_command():
    command = re.search(r"^(.*?) +# run the tests$", README, re.MULTILINE)[1]
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


def test_every_page_is_listed():
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name}) |" not in README] == []


def _anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose)
    targets = [(page.parent / (path or page.name), anchor) for path, anchor in links]
    assert [
        (path, anchor) for path, anchor in targets if not path.exists() or (anchor and anchor not in _anchors(path))
    ] == []
