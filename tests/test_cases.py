"""Every folder of `cases/` against its markers. To add a case, add a file with markers, as `markers.py` describes."""

import pytest
from markers import disagreements
from test_cli_support import ROOT

CASES = ROOT / "tests" / "cases"


def _projects(group):
    """A group that holds only folders is a set of separate projects."""
    children = sorted(child for child in group.iterdir() if not child.name.startswith("."))
    return children if all(child.is_dir() for child in children) else [group]


def files_of(folder):
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {name: path.read_text(encoding="utf-8") for name, path in paths.items() if "cache" not in path.parent.name}


PROJECTS = [project for group in sorted(CASES.glob("[!.]*/")) for project in _projects(group)]


@pytest.mark.parametrize("folder", PROJECTS, ids=lambda folder: folder.relative_to(CASES).as_posix())
def test_the_command_finds_what_is_marked_and_flake8_agrees(project, folder):
    files = files_of(folder)
    project.write(files)
    findings = project.findings("--jobs", "1")
    assert disagreements(files, findings) == []
    # On a syntax error flake8 reports E999 itself, and calls no plugin.
    in_python = [one for one in findings if one["path"].endswith(".py") and one["code"] != "AGC901"]
    if any(name.endswith(".py") for name in files):
        expected = sorted("{path}:{line}:{column}: {code} {message}".format(**one) for one in in_python)
        assert project.flake8("--select", "AGC") == expected


def test_markers_catch_a_miss_and_a_false_alarm():
    files = {"a.py": "a  # expect: AGC001|AGC002\nb  # allow: AGC002\nc  # expect: AGC003\nd\n"}
    findings = [{"path": "a.py", "line": line, "code": "AGC002", "message": "m"} for line in (2, 4)]
    assert disagreements(files, findings) == ["missed AGC003 at a.py:3", "false AGC002 at a.py:4: m"]
