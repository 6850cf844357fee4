"""The ways in which a cap reaches its call, from `forms/*.txt`.

`=== title` starts a project there, and `--- path` one of its files. Each project is checked twice, with `strict`.
With an off value in place of `CAP`, the marked lines are reported. With 12, every loop is proven to be capped.
"""

import re

import pytest
from markers import disagreements
from support import ROOT, notebook

from flake8_agentcap.cli.documents import SUFFIXES

OFF_VALUES = {"python": "None", "javascript": "Infinity"}


def _sections(mark, text):
    _, *parts = re.split(rf"^{mark} (.+)\n", text, flags=re.MULTILINE)
    return zip(parts[::2], parts[1::2], strict=True)


def _forms():
    for path in sorted((ROOT / "tests" / "forms").glob("*.txt")):
        off = OFF_VALUES[path.stem.partition("-")[0]]
        for title, text in _sections("===", path.read_text(encoding="utf-8")):
            yield pytest.param(text, off, id=f"{path.stem}: {title}")


def _files(form, cap):
    """In a notebook, a line `# %%` starts the next cell."""
    texts = _sections("---", re.sub(r"\bCAP\b", cap, form))
    return {path: notebook(*text.split("# %%\n")) if path.endswith(".ipynb") else text for path, text in texts}


@pytest.mark.parametrize(("form", "off"), list(_forms()))
def test_a_cap_is_followed(project, form, off):
    files = _files(form, off)
    project.write(files | {"agentcap.toml": "strict = true"})
    findings = project.findings("--no-cache")
    assert disagreements(files, findings) == []

    sources = sorted(path for path in files if path.endswith(tuple(SUFFIXES)))
    if len(sources) > 1:
        assert [finding for path in sources for finding in project.findings(path)] == findings
    if modules := [path for path in sources if path.endswith(".py")]:
        expected = ("{path}:{line}:{column}: {code} {message}".format(**one) for one in findings)
        assert project.flake8(*modules) == sorted(line for line in expected if ".py:" in line)

    project.write(_files(form, "12"))
    assert project.lines("--no-cache") == []


def test_the_trail_leads_to_the_off_value_in_another_file(project):
    project.write(
        {
            "limits.py": "# Raised for the demo.\nTURNS = None\n",
            "job.py": "from agents import Runner\nfrom limits import TURNS\nRunner.run_sync(a, b, max_turns=TURNS)\n",
        }
    )
    (finding,) = project.findings()
    assert ("limits.py", 2) in [(step["path"], step["line"]) for step in finding["related"]]


def test_the_trail_names_the_manifest_that_decided(project):
    project.write(
        {
            "requirements.txt": "langgraph==1.0.6\nlangchain==1.0.4\n",
            "job.py": "from langchain.agents import create_agent\ncreate_agent(model, tools).invoke(state)\n",
        }
    )
    (finding,) = project.findings()
    assert "requirements.txt" in [step["path"] for step in finding["related"]]


@pytest.mark.parametrize(("depth", "code"), [(5, "AGC002"), (60, "AGC007")])
def test_past_the_budget_a_cap_is_unproven(project, depth, code):
    helpers = "".join(f"def turns_{n}():\n    return turns_{n + 1}()\n" for n in range(depth))
    run = "Runner.run_sync(agent, task, max_turns=turns_0())\n"
    project.write({"job.py": f"from agents import Runner\n{helpers}def turns_{depth}():\n    return None\n{run}"})
    assert [finding["code"] for finding in project.findings("--strict")] == [code]
