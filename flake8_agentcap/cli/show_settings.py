"""`--show-settings`: what applies to a path, as TOML, with the source of each value."""

import json
import os
from typing import Any

from flake8_agentcap import settings
from flake8_agentcap.cli import console
from flake8_agentcap.cli.checker import Checker
from flake8_agentcap.cli.discovery import is_left_out, missing
from flake8_agentcap.cli.documents import shown
from flake8_agentcap.settings import PathPattern, Settings


def show_settings(checker: Checker, word: str) -> int:
    path = os.path.abspath(word)
    if not os.path.exists(word):
        raise missing(word)
    folder = path if os.path.isdir(path) else os.path.dirname(path)
    written = checker.written_for(folder)
    files = ", which extends ".join(map(shown, written.files)) or "no file"
    lines = [f"# Settings for {shown(path)}, from {files}"]
    if is_left_out(checker, path):
        lines.append("# A scan skips this path.")
    for key, field, value in zip(settings.KEYS, Settings._fields, checker.settings_in(folder), strict=True):
        source = shown(written.origins[field]) if field in written.origins else "default"
        source = "flag" if field in checker.overrides else source
        lines.append(f"# {key} is not set" if value is None else f"{key} = {_toml(field, value)}  # {source}")
    console.write("".join(f"{console.plain(line)}\n" for line in lines))
    return 0


def _toml(field: str, value: Any) -> str:
    if field == "per_file_ignores":
        return "{" + ", ".join(f"{_json(_glob(pattern))} = {_json(codes)}" for pattern, codes in value) + "}"
    if field in ("exclude", "extend_catalog"):
        return _json(list(map(_glob if field == "exclude" else shown, value)))
    return _json(value)


def _glob(pattern: PathPattern) -> str:
    """As the working directory would have to write it."""
    if "/" not in pattern.glob or (folder := shown(pattern.folder)) == ".":
        return pattern.glob
    return f"{folder}/{pattern.glob.removeprefix('./')}"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
