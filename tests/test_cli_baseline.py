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
    ROOT,
    TS_UNCAPPED,
    files_of,
)

USE = ("--baseline", "base.json")
PRUNE = ("--prune-baseline", "base.json")
WRITE = ("--write-baseline", "base.json")
ENTRY = '{"path": "a.py", "code": "AGC004", "subject": "", "digest": ""'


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
        (f'{{"version": 1, "entries": [{ENTRY}, "limits": {{"turns": "many"}}}}]}}', "not an agentcap baseline"),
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


def test_a_baseline_of_the_first_release_still_holds(project):
    project.write(files_of(ROOT / "tests" / "stored" / "baseline-1"))
    before = project.read("base.json")
    status, _, err = project.run(*PRUNE)
    assert (status, project.read("base.json")) == (0, before)
    assert "0 new findings, 9 in the baseline" in err
    assert "broken.ts is not checked" in err
    assert "base.json holds no number for 1 finding" in err
    os.remove("chat.ts")
    project.run(*PRUNE)
    assert project.read("base.json").splitlines() == [line for line in before.splitlines() if "chat.ts" not in line]


@pytest.mark.parametrize(
    ("turns", "found"), [(1500, []), (2000, []), (2001, ["a.py:3 AGC004"]), (10**30, ["a.py:3 AGC004"])]
)
def test_a_number_that_grew_is_new(project, turns, found):
    code = f"{PY_IMPORT}from limits import TURNS\n{PY_CALL.replace('None', 'TURNS')}\n"
    project.write({"a.py": code, "limits.py": "TURNS = 2000\n"})
    project.run(*WRITE)
    project.write({"limits.py": f"TURNS = {turns}\n"})
    assert project.found(*USE) == project.found(*PRUNE) == found
    assert paths(project) == ["a.py"]
    project.run(*WRITE)
    assert project.found(*USE) == []


def test_a_twin_cannot_borrow_a_higher_number(project):
    def write(*numbers):
        project.write({"a.py": PY_IMPORT + "".join(f"{PY_CALL.replace('None', number)}\n" for number in numbers)})

    write("2000", "9000")
    project.run(*WRITE)
    write("3000", "9000")
    assert project.found(*USE) == ["a.py:2 AGC004"]
    write("8000", "1500")
    assert project.found(*USE) == []


@pytest.mark.parametrize(
    "flags", [("--prune-baseline", "base.json"), (*USE, "--prune-baseline"), (*USE, "--prune-baseline", ".")]
)
def test_pruning_drops_stale_entries_and_accepts_nothing(adopted, flags):
    adopted.write({"src/a.py": PY_SAFE, "src/new.py": PY_UNCAPPED})
    status, _, err = adopted.run(*flags)
    assert (status, paths(adopted)) == (1, ["web/b.ts"])
    assert "Dropped 1 stale entry from base.json." in err
    assert adopted.found(*USE) == ["src/new.py:2 AGC002"]


def test_pruning_keeps_what_was_not_checked(adopted):
    adopted.write({"src/a.py": PY_BROKEN, "web/b.ts": ""})
    adopted.run(*PRUNE, "src")
    assert paths(adopted) == ["src/a.py", "web/b.ts"]
    assert "needs a file" in adopted.error("--prune-baseline")


def test_new_code_in_an_accepted_unreadable_file_is_reported(project):
    project.write({"a.py": PY_BROKEN})
    project.run(*WRITE)
    project.write({"a.py": "\ufeff" + PY_BROKEN.replace("\n", "\r\n")})
    assert project.run(*USE)[::2] == (0, "Checked 1 file: 0 new findings, 1 in the baseline.\n")
    project.write({"a.py": f"{PY_BROKEN}{PY_CALL}\n"})
    assert [line.split()[1] for line in project.found(*USE)] == ["AGC901"]
