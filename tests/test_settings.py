import pytest

from flake8_agentcap import settings
from flake8_agentcap.settings import Settings, SettingsError


def load(folder, text, name="agentcap.toml", encoding="utf-8"):
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(text.encode(encoding))
    return settings.load(str(folder))


def test_every_field_has_a_key():
    assert [key.replace("-", "_") for key in settings.KEYS] == list(Settings._fields)


def test_the_nearest_file_with_settings_wins(tmp_path):
    assert load(tmp_path, "[tool.agentcap]\nmax-turns = 1", "pyproject.toml").max_turns == 1
    assert load(tmp_path, "max-turns = 2").max_turns == 2
    assert load(tmp_path / "sub", '[project]\ndependencies = ["flake8-agentcap"]', "pyproject.toml").max_turns == 2
    assert load(tmp_path / "sub", "[tool.agentcap]\nstrict = true") == Settings(strict=True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_read(tmp_path, encoding):
    assert load(tmp_path, "[tool.agentcap]\r\nstrict = true\r\n", "pyproject.toml", encoding).strict


def test_a_broken_pyproject_matters_only_if_it_holds_settings(tmp_path):
    assert load(tmp_path, "[project", "pyproject.toml") == Settings()
    with pytest.raises(SettingsError, match="not valid TOML"):
        load(tmp_path, "[tool.agentcap]\nstrict =", "pyproject.toml")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("max_turns = 5", "did you mean 'max-turns'?"),
        ("zzz = 1", "choose from select, ignore"),
        ('ignore = ["AGC010"]', "did you mean 'AGC001'?"),
        ("select = []", "names no code"),
        ('strict = "yes"', "expected true or false"),
        ("max-turns = true", "whole number"),
        ("approval-threshold = -1", "at least 0"),
        ("exclude = [1]", "list of strings"),
        ('per-file-ignores = ["a"]', "expected a table"),
        ('extend-catalog = ["gone.toml"]', "no such file"),
        ("[tool.flake8-agentcap]", "did you mean [tool.agentcap]?"),
    ],
)
def test_a_mistake_names_the_file_and_the_cause(tmp_path, text, words):
    with pytest.raises(SettingsError, match=r"agentcap\.toml: ") as caught:
        load(tmp_path, text)
    assert words in str(caught.value)


def test_the_longer_prefix_decides_between_select_and_ignore(tmp_path):
    loaded = load(tmp_path, 'select = "AGC, AGC103"\nignore = ["AGC1", "AGC001"]')
    assert [code for code in ("AGC001", "AGC002", "AGC101", "AGC103") if loaded.reports(code, "/a.py")] == [
        "AGC002",
        "AGC103",
    ]


@pytest.mark.parametrize(
    ("glob", "path", "matches"),
    [
        ("tests", "pkg/tests/a.py", True),
        ("tests/", "pkg/tests/a.py", True),
        ("tests", "pkg/tests_a.py", False),
        ("*.spec.ts", "web/a.spec.ts", True),
        ("tests/*", "tests/deep/a.py", True),
        ("tests/*", "pkg/tests/a.py", False),
        ("**/gen/*.ts", "gen/a.ts", True),
        ("/demo", "demo/a.py", True),
        ("/demo", "pkg/demo/a.py", False),
        ("src\\old", "src/old/a.py", True),
    ],
)
def test_globs(tmp_path, glob, path, matches):
    loaded = load(tmp_path, f"exclude = ['{glob}']\nper-file-ignores = {{ '{glob}' = ['AGC001'] }}")
    assert loaded.excludes(str(tmp_path / path)) is matches
    assert loaded.reports("AGC001", str(tmp_path / path)) is not matches


def test_a_folder_above_the_project_is_not_matched(tmp_path):
    assert not load(tmp_path / "tests", 'exclude = ["tests"]').excludes(str(tmp_path / "tests" / "a.py"))
