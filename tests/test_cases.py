"""Every folder of `cases/` against its markers. To add a case, add a file with markers, as `markers.py` describes."""

import pytest
from markers import disagreements
from support import CASES, case_projects, files_of


@pytest.mark.parametrize("folder", case_projects(), ids=lambda folder: folder.relative_to(CASES).as_posix())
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
