import json
import os
import shutil

import pytest
from support import (
    PY_BROKEN,
    PY_CALL,
    PY_IMPORT,
    PY_SAFE,
    PY_UNCAPPED,
    TS_UNCAPPED,
)

USE = ("--baseline", "base.json")
WRITE = ("--write-baseline", "base.json")


@pytest.fixture
def adopted(project):
    project.write({"web/b.ts": TS_UNCAPPED, "src/a.py": PY_UNCAPPED})
    assert project.run(*WRITE) == (0, "", "Recorded 2 findings in base.json.\n")
    return project


def paths(project):
    return [entry["path"] for entry in json.loads(project.read("base.json"))["entries"]]


def test_the_file_is_sorted_and_hides_its_findings(adopted):
    assert paths(adopted) == ["src/a.py", "web/b.ts"]
    status, _, err = adopted.run(*USE)
    assert (status, err) == (0, "Checked 2 files: 0 new findings, 2 in the baseline.\n")


def test_it_survives_moved_lines_and_reformatting(adopted):
    before = adopted.read("base.json")
    adopted.write(
        {"src/a.py": f"# new\n{PY_IMPORT}\nRunner.run_sync(\n    agent,\n    task,\n    max_turns=None,\n)\n"}
    )
    assert adopted.found(*USE) == []
    adopted.run(*WRITE)
    assert adopted.read("base.json") == before


def test_it_survives_another_checkout_and_working_directory(adopted, monkeypatch):
    copy = shutil.copytree(adopted.root, adopted.root.parent / "copy")
    os.symlink(copy, adopted.root.parent / "link")
    monkeypatch.chdir(copy / "src")
    status, _, err = adopted.run("--baseline", "../../link/base.json")
    assert (status, "stale" in err) == (0, False)


def test_the_new_twin_is_the_one_reported_and_fixed(adopted):
    twin = PY_CALL.replace("task", "other")
    adopted.write({"src/a.py": f"{PY_IMPORT}{twin}\n{PY_CALL}\n"})
    assert adopted.found(*USE) == ["src/a.py:2 AGC002"]
    assert adopted.run(*USE, "--fix").status == 0
    assert adopted.read("src/a.py") == f"{PY_IMPORT}{twin.replace('None', '10')}\n{PY_CALL}\n"


def test_an_exact_twin_is_new(adopted):
    adopted.write({"src/a.py": f"{PY_UNCAPPED}{PY_CALL}\n"})
    assert adopted.found(*USE) == ["src/a.py:3 AGC002"]


def test_fixed_and_deleted_findings_are_stale(adopted):
    adopted.write({"src/a.py": PY_SAFE})
    os.remove("web/b.ts")
    status, _, err = adopted.run(*USE)
    assert status == 0
    assert "stale baseline entry: src/a.py: AGC002" in err
    assert "base.json has 2 stale entries" in err


def test_what_was_not_checked_is_not_stale(adopted):
    assert "stale" not in adopted.run(*USE, "src/a.py").err
    assert "stale" not in adopted.run(*USE, "--ignore", "AGC001").err
    adopted.write({"src/a.py": PY_BROKEN})
    assert "stale" not in adopted.run(*USE).err


def test_rewriting_one_folder_keeps_the_other_entries(adopted):
    adopted.write({"src/a.py": PY_SAFE})
    adopted.run(*WRITE, "src")
    assert paths(adopted) == ["web/b.ts"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_can_be_saved_on_windows(adopted, encoding):
    adopted.write({"base.json": adopted.read("base.json").replace("\n", "\r\n").encode(encoding)})
    assert adopted.found(*USE) == []


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (PY_UNCAPPED, "not an agentcap baseline"),
        ("[]", "not an agentcap baseline"),
        ('{"version": 1, "findings": []}', "not an agentcap baseline"),
        ('{"version": 1, "entries": [{"path": 1, "code": 2, "subject": 3, "digest": 4}]}', "not an agentcap baseline"),
        ('{"version": 2}', "version 2"),
        ("{\n<<<<<<< HEAD\n", "merge conflict"),
    ],
)
def test_another_file_is_refused_and_never_overwritten(project, content, words):
    project.write({"base.json": content})
    assert words in project.error(*USE)
    assert words in project.error(*WRITE)
    assert project.read("base.json") == content


def test_missing_places_are_errors(project):
    assert "no such baseline" in project.error(*USE)
    assert "cannot write" in project.error("--write-baseline", "nowhere/base.json")
