import os
import random
import subprocess

import pytest

from flake8_agentcap.project import files


def make(root, contents):
    for name, text in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())


def git(root, *arguments):
    return subprocess.check_output(["git", *arguments], cwd=root, stderr=subprocess.DEVNULL).decode()


def walked(folder):
    paths = files.walk(str(folder), lambda name: name.endswith((".py", ".js", ".ts")), pytest.fail)
    return [os.path.relpath(path, folder) for path in paths]


def test_dependencies_environments_and_builds_are_skipped(tmp_path):
    skipped = ["node_modules/a.js", "dist/a.js", "a.min.js", "a.d.ts", ".venv/a.py", "any/a.py", "any/pyvenv.cfg"]
    make(tmp_path, dict.fromkeys([*skipped, "src/b.py", "build/a.py", "env/a.py", "a.ts"], ""))
    assert walked(tmp_path) == ["a.ts", "build/a.py", "env/a.py", "src/b.py"]


def test_links_to_files_are_kept_and_links_to_folders_are_not_followed(tmp_path):
    make(tmp_path, {"src/a.py": ""})
    for link, target in {"b.py": "src/a.py", "chart.js": "src", "src/up": "..", ".#a.py": "user@host"}.items():
        os.symlink(target, tmp_path / link)
    assert walked(tmp_path) == ["b.py", "src/a.py"]


def test_rules_above_the_folder_hold_unless_they_ignore_the_folder_itself(tmp_path):
    make(tmp_path, {".gitignore": "\ufeffout/\r\ngen_*\r\n", ".git/info/exclude": "mine.py"})
    make(tmp_path, dict.fromkeys(["src/gen_a.py", "src/a.py", "src/mine.py", "out/a.py"], ""))
    assert walked(tmp_path) == ["src/a.py"]
    assert walked(tmp_path / "src") == walked(tmp_path / "out") == ["a.py"]


def test_a_nested_repository_has_its_own_rules(tmp_path):
    make(tmp_path, {".gitignore": "a.py", "a.py": "", "sub/.git": "gitdir: elsewhere", "sub/a.py": ""})
    assert walked(tmp_path) == ["sub/a.py"]


def test_ignore_rules_agree_with_git(tmp_path):
    chance = random.Random(1)
    parts = ["a", "b", "*", "**", "a*", "*.py", "?.py", "[ab].py", "[!a]*", "a.py", "a b.py", r"\#.py", "ab.py "]
    names = ["a.py", "b.py", "ab.py", "a b.py", "#.py"]
    paths = [f"{folder}{name}" for folder in ("", "a/", "b/", "a/b/", "b/a/", "a/b/a/") for name in names]

    def rule():
        glob = "/".join(chance.choices(parts, k=chance.choice([1, 1, 2, 3])))
        return chance.choice(["", "", "!", "/", "!/"]) + glob + chance.choice(["", "", "/"])

    for case in range(40):
        rules = {name: "\n".join(rule() for _ in range(4)) for name in (".gitignore", "a/.gitignore")}
        make(tmp_path / str(case), dict.fromkeys(paths, "") | rules)
    without_git = sorted(walked(tmp_path))
    git(tmp_path, "init")
    listed = sorted(
        path for path in git(tmp_path, "ls-files", "-oz", "--exclude-standard").split("\0") if path.endswith(".py")
    )
    assert without_git == listed
    assert sorted(walked(tmp_path)) == listed


def test_a_tracked_file_is_kept_though_a_rule_matches_it(tmp_path, monkeypatch):
    make(tmp_path, dict.fromkeys(["src/lib/agent.py", "src/lib/local.py", "lib/a.py", "new/lib/a.py", "new/é.py"], ""))
    make(tmp_path, {".gitignore": "lib/"})
    git(tmp_path, "init")
    git(tmp_path, "add", "-f", "src/lib/agent.py")
    monkeypatch.setenv("GIT_INDEX_FILE", str(tmp_path / "of-another-repository"))
    assert walked(tmp_path) == ["new/é.py", "src/lib/agent.py"]
    assert walked(tmp_path / "src") == ["lib/agent.py"]
    assert walked(tmp_path / "lib") == ["a.py"]
    monkeypatch.setenv("PATH", "")
    assert walked(tmp_path) == ["new/é.py"]


def test_the_settings_of_a_checkout_start_no_program(tmp_path):
    make(tmp_path, {"a.py": ""})
    git(tmp_path, "init")
    git(tmp_path, "add", "a.py")
    git(tmp_path, "config", "core.fsmonitor", "touch started; false")
    assert walked(tmp_path) == ["a.py"]
    assert not (tmp_path / "started").exists()


def test_only_regular_files_of_a_sane_size_are_read(tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "fifo")
    make(tmp_path, {"small": "1234", "large": "12345"})
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 4)
    assert files.read_bytes(str(tmp_path / "small")) == b"1234"
    for name, cause in {"fifo": "Not a regular file", ".": "Not a regular file", "large": "Larger than"}.items():
        with pytest.raises(OSError, match=cause):
            files.read_bytes(str(tmp_path / name))
