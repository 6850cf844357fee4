"""Which file a Python import names."""

from pathlib import Path

import pytest
from support import tree_at

from flake8_agentcap.python import PythonFrontEnd


def resolved(front_end, root, files, importer, module):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    found = front_end.resolver(tree_at(root)).resolve(module, str(root / importer))
    return found and Path(found).relative_to(root).as_posix()


FILES = {
    "pyproject.toml": "",
    "main.py": "",
    "json.py": "",
    "src/app/__init__.py": "",
    "src/app/agents.py": "",
    "src/app/script.py": "if __name__ == '__main__': pass",
    "src/app/unguarded_script.py": "args = parser.parse_args()",
    "src/app/inner/__init__.py": "",
    "src/app/inner/tool.py": "",
    "loose/helper.py": "",
    "crewai/notes.txt": "",
    "samples/one/openai.py": "",
    "samples/one/pyproject.toml": 'name = "one"',
    "libs/shared/pyproject.toml": 'name = "shared-kit"',
    "libs/shared/src/shared_kit/__init__.py": "",
}


@pytest.mark.parametrize(
    ("importer", "module", "expected"),
    [
        ("src/app/inner/tool.py", ".", "src/app/inner/__init__.py"),
        ("src/app/inner/tool.py", "..agents", "src/app/agents.py"),
        ("src/app/__init__.py", ".inner.tool", "src/app/inner/tool.py"),
        ("src/app/__init__.py", ".missing", None),
        ("main.py", "app", "src/app/__init__.py"),
        ("tests/test_app.py", "app.inner.tool", "src/app/inner/tool.py"),
        ("main.py", "loose", "loose"),
        ("main.py", "loose.helper", "loose/helper.py"),
        ("main.py", "shared_kit", "libs/shared/src/shared_kit/__init__.py"),
        ("samples/one/run.py", "openai", "samples/one/openai.py"),
        ("src/app/script.py", "agents", "src/app/agents.py"),
        ("src/app/unguarded_script.py", "agents", "src/app/agents.py"),
        # These are the real packages.
        ("src/app/inner/tool.py", "agents", None),
        ("samples/one/openai.py", "openai", None),
        ("main.py", "openai", None),
        ("main.py", "crewai", None),
        ("main.py", "json", None),
    ],
)
def test_resolution(tmp_path, importer, module, expected):
    assert resolved(PythonFrontEnd(), tmp_path, FILES, importer, module) == expected


@pytest.mark.parametrize(
    ("code", "folder"),
    [
        ("sys.path.insert(0, os.path.join(os.path.dirname(__file__), '..', 'shared'))", "shared"),
        ("ROOT = Path(__file__).resolve().parents[1]\nif x:\n    sys.path.insert(0, f'{ROOT}/shared')", "shared"),
        ("sys.path = [str(Path(__file__).parent.parent / 'shared')] + sys.path", "shared"),
        ("sys.path.append(os.path.abspath(os.path.dirname(__file__) + '/../shared'))", "scripts"),
        ("import limits\nsys.path.insert(0, str(Path(__file__).parent / '../shared'))", "scripts"),
        ("# sys.path.insert(0, str(Path(__file__).parent / '../shared'))", "scripts"),
        ("sys.path.insert(0, 'shared')", "scripts"),
    ],
)
def test_folders_added_to_the_search_path(tmp_path, code, folder):
    files = dict.fromkeys(["scripts/limits.py", "shared/limits.py", "limits.py"], "")
    files["scripts/a.py"] = f"import os, sys\nfrom pathlib import Path\n{code}\nfrom limits import TURNS\n"
    assert resolved(PythonFrontEnd(), tmp_path, files, "scripts/a.py", "limits") == f"{folder}/limits.py"
