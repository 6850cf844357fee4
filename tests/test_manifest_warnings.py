"""A manifest that cannot be read is never passed over in silence, though it hides what would be reported."""

import pytest
from support import TS_IMPORT

CONFLICT = '{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> other\n}\n'
SOURCES = {"src/a.ts": 'import { query } from "kit";\nquery({ prompt });\n', "src/a.py": "pass\n"}


@pytest.mark.parametrize(
    ("name", "content", "cause", "others"),
    [
        ("tsconfig.json", CONFLICT, "merge conflict", {}),
        ("jsconfig.json", '/* a\nb */ {\n"a": }', "line 3", {}),
        ("base.json", CONFLICT, "merge conflict", {"tsconfig.json": '{"extends": "./base"}'}),
        ("tsconfig.app.json", "[]", "table", {"tsconfig.json": '{"references": [{"path": "./tsconfig.app.json"}]}'}),
        ("map.json", "{", "line 1", {"deno.json": '{"importMap": "map.json"}'}),
        ("deno.json", "{", "line 1", {}),
        ("package.json", CONFLICT, "merge conflict", {}),
        ("package-lock.json", CONFLICT, "merge conflict", {}),
        ("pyproject.toml", "[project", "table", {}),
        ("deps/base.pip", CONFLICT, "merge conflict", {"requirements.txt": "-r deps/base.pip"}),
    ],
)
def test_one_warning_with_or_without_the_cache(project, name, content, cause, others):
    project.write(SOURCES | others | {name: content})
    for _ in range(2):
        status, _, err = project.run()
        [warning] = [line for line in err.splitlines() if "warning" in line]
        assert (status, f" {name}: cannot be read" in warning, cause in warning) == (0, True, True), warning
    project.write({name: "{}" if name.endswith(".json") else ""})
    assert "warning" not in project.run().err
    project.write({name: content})
    assert f" {name}: cannot be read" in project.run().err


def test_what_the_compiler_accepts_gives_none(project):
    project.write({"a.ts": TS_IMPORT, "tsconfig.json": "// only a note\n", "other/package.json": "{"})
    assert "warning" not in project.run().err
