import re
import tomllib
from pathlib import Path

import pytest
import yaml

from flake8_agentcap import settings
from flake8_agentcap.cli import arguments
from flake8_agentcap.cli.documents import SUFFIXES

ROOT = Path(__file__).parent.parent
PAGES = "\n".join((ROOT / "docs" / f"{name}.md").read_text() for name in ("command", "settings", "ci", "editors"))


def test_every_flag_and_setting_is_documented(capsys):
    with pytest.raises(SystemExit):
        arguments.parse(["--help"])
    flags = set(re.findall(r"^  (?:-\w[^,]*, )?(--[a-z-]+)", capsys.readouterr().out, re.MULTILINE))
    words = set(re.findall(r"[a-z-]+", PAGES))
    assert (flags | set(settings.KEYS)) - words == {"--help", "--version"}


def test_the_example_settings_are_valid():
    table = tomllib.loads(re.search(r"```toml\n(.*?)```", PAGES, re.DOTALL)[1])["tool"]["agentcap"]
    assert settings.parse(table, "/")["max_turns"] == 200


def test_the_hook_takes_every_kind_of_source_and_honours_exclusions():
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert [suffix for suffix in (*SUFFIXES, ".json") if not re.search(hook["files"], f"a{suffix}")] == [".json"]
    assert arguments.parse(hook["entry"].split()[1:]).force_exclude
