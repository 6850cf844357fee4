import json
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from flake8_agentcap.project.ranges import ANY, NEWEST, newest_allowed
from flake8_agentcap.project.versions import Versions, newest_allows


@pytest.fixture
def project(tmp_path):
    def make(files):
        for name, content in files.items():
            path = tmp_path / "root" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            content = json.dumps(content, indent=2) if isinstance(content, dict) else content
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        root = tmp_path / "root"
        versions = Versions(SimpleNamespace(root=str(root), is_file=os.path.isfile))

        def pin(package, file):
            found = versions.pin("python" if file.endswith(".py") else "javascript", package, str(root / file))
            return found and f"{Path(found.place.path).relative_to(root).as_posix()}:{found.place.line} {found.text}"

        return SimpleNamespace(pin=pin, versions=versions, root=root)

    return make


@pytest.mark.parametrize(
    ("text", "newest"),
    [
        ("==1.0.5", (1, 0, 5)),
        ("== 1.0", (1, 0, 0)),
        ("===1.0.5", (1, 0, 5)),
        ("==1.0.10rc1", (1, 0, 10)),
        ("==1.0.5.post1", (1, 0, 5)),
        ("==0.6.*", (0, 6, ANY)),
        (">=0.2", NEWEST),
        (">=0.2,<1.0.6", (1, 0, 5)),
        (">=0.2, <1", (0, ANY, ANY)),
        ("<1.1", (1, 0, ANY)),
        ("<=1.0", (1, 0, 0)),
        ("<=1.0.6,!=1.0.6,!=1.0.5", (1, 0, 4)),
        ("<2,!=1.*", (0, ANY, ANY)),
        ("~=0.6.1", (0, 6, ANY)),
        ("~=1.0", (1, ANY, ANY)),
        ("^0.2.5", (0, 2, ANY)),
        ("~1.0.2", (1, 0, ANY)),
        ("1.0", (1, 0, 0)),
        ("^0.2 || ^1", (1, ANY, ANY)),
        ("*", NEWEST),
        ("", NEWEST),
    ],
)
def test_python_ranges(text, newest):
    assert newest_allowed(text, npm=False) == newest


@pytest.mark.parametrize(
    ("text", "newest"),
    [
        ("4.3.19", (4, 3, 19)),
        ("v4.3.19", (4, 3, 19)),
        ("5.0.0-beta.3", (5, 0, 0)),
        ("^5.0.0-beta.3", (5, ANY, ANY)),
        ("4", (4, ANY, ANY)),
        ("4.x", (4, ANY, ANY)),
        ("4.x.x", (4, ANY, ANY)),
        ("4.1", (4, 1, ANY)),
        ("^0.1.5", (0, 1, ANY)),
        ("^0.0.3", (0, 0, 3)),
        ("^0.x", (0, ANY, ANY)),
        ("~4.1.2", (4, 1, ANY)),
        (">=3 <5.0.0-0", (4, ANY, ANY)),
        (">= 3 < 5", (4, ANY, ANY)),
        ("3.0.0 - 4.2", (4, 2, ANY)),
        ("^3 || ^4", (4, ANY, ANY)),
        (">=4", NEWEST),
        ("latest", NEWEST),
        ("workspace:^4.0.0", NEWEST),
        ("github:vercel/ai#v4.0.0", NEWEST),
        ("file:../ai-4.0.0.tgz", NEWEST),
    ],
)
def test_npm_ranges(text, newest):
    assert newest_allowed(text, npm=True) == newest


def test_a_pin_answers_for_its_newest_release(project):
    made = project({"requirements.txt": "langgraph>=0.2,<1.0.6\nagno~=1.0\n"})
    old, new = (made.versions.pin("python", name, str(made.root / "a.py")) for name in ("langgraph", "agno"))
    assert (old.allows("<1.0.6"), old.allows(">=1.0.6")) == (True, False)
    assert (new.allows("<1.0.6"), new.allows(">=1.0.6,<2")) == (False, True)
    assert (newest_allows(">=5"), newest_allows("<5"), newest_allows("")) == (True, False, True)


UV_LOCK = """version = 1

[[package]]
name = "api"
version = "0.1.0"
source = { editable = "services/api" }
dependencies = [{ name = "langgraph" }]

[[package]]
name = "langgraph"
version = "1.0.5"

[[package]]
name = "langgraph-sdk"
version = "3.0.0"
"""


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("requirements.txt", "# langgraph==9\nlanggraph-sdk==3\nLangGraph[all] == 1.0.5  # why\n", "3 == 1.0.5"),
        ("requirements.txt", "langgraph==1.0.5 \\\n  --hash=sha256:00\n", "1 ==1.0.5"),
        ("requirements.txt", "a==1\r\nlanggraph==1.0.5\r\n".encode("utf-16"), "2 ==1.0.5"),
        ("requirements.txt", b"\xef\xbb\xbflanggraph<1\r\n# caf\xe9\r\n", "1 <1"),
        ("requirements.txt", "langgraph==0.6 ; python_version<'3.10'\nlanggraph==1.0.8\n", "2 ==1.0.8"),
        ("requirements.txt", "langgraph @ git+https://example.com/langgraph@0.2\n", "1 *"),
        ("requirements-dev.txt", "langgraph\n", "1 *"),
        ("requirements/base.txt", "langgraph<1\n", "1 <1"),
        (
            "pyproject.toml",
            '[project]\nkeywords = ["x"]\ndependencies = [\n  "langgraph (>=0.2,<1)",\n]\n',
            "4 >=0.2,<1",
        ),
        ("pyproject.toml", '[dependency-groups]\ndev = [{ include-group = "x" }, "langgraph~=0.6"]\n', "2 ~=0.6"),
        ("pyproject.toml", '[tool.poetry.dependencies]\npython = "^3.11"\nlanggraph = "^0.2"\n', "3 ^0.2"),
        ("pyproject.toml", '[tool.poetry.group.a.dependencies]\nlanggraph = { version = "0.2.1" }\n', "2 0.2.1"),
        ("setup.py", 'setup(\n    install_requires=["a", "langgraph<1"],\n)\n', "2 <1"),
        ("setup.cfg", "[options]\ninstall_requires =\n    langgraph<1\n", "3 <1"),
        ("uv.lock", UV_LOCK, "11 1.0.5"),
        ("poetry.lock", UV_LOCK.replace("\n", "\r\n"), "11 1.0.5"),
        ("Pipfile.lock", {"default": {"langgraph": {"hashes": [], "version": "==1.0.5"}}}, "5 1.0.5"),
        ("src/a.py", '# /// script\n# dependencies = [\n#   "langgraph<1",\n# ]\n# ///\n"langgraph==2"\n', "3 <1"),
    ],
)
def test_python_manifests(project, name, content, expected):
    made = project({name: content})
    assert made.pin("langgraph", "src/a.py") == f"{name}:{expected}"
    assert made.pin("crewai", "src/a.py") is None
    assert made.versions.warnings_for("python", str(made.root / "src/a.py")) == ()


def test_names_are_normalised(project):
    assert (
        project({"requirements.txt": "Openai_Agents==0.1\n"}).pin("openai-agents", "a.py") == "requirements.txt:1 ==0.1"
    )


def test_included_requirements_count_and_may_form_a_cycle(project):
    made = project(
        {
            "app/requirements.txt": "-c ../constraints.txt\nlanggraph\n",
            "constraints.txt": "-r app/requirements.txt\nlanggraph==0.6.1\n",
        }
    )
    assert made.pin("langgraph", "app/a.py") == "constraints.txt:2 ==0.6.1"


def test_python_monorepo(project):
    ranged = '[project]\ndependencies = ["langgraph>=1"]\n'
    made = project(
        {
            "uv.lock": UV_LOCK,
            "pyproject.toml": ranged,
            "services/api/pyproject.toml": ranged,
            "services/outsider/pyproject.toml": ranged,
            "services/silent/pyproject.toml": "[project]\n",
            "old/pyproject.toml": ranged,
            "old/requirements-prod.txt": "langgraph==1.0.1\n",
        }
    )
    assert made.pin("langgraph", "a.py") == "uv.lock:11 1.0.5"
    assert made.pin("langgraph", "services/api/src/a.py") == "uv.lock:11 1.0.5"
    assert made.pin("langgraph", "services/silent/a.py") == "uv.lock:11 1.0.5"
    assert made.pin("langgraph", "services/outsider/a.py") == "services/outsider/pyproject.toml:2 >=1"
    assert made.pin("langgraph", "old/a.py") == "old/requirements-prod.txt:1 ==1.0.1"


def test_the_search_stops_at_the_root(project):
    assert project({"../requirements.txt": "langgraph==0.1\n", "a.py": ""}).pin("langgraph", "a.py") is None


WORKSPACE = {
    "package.json": {"dependencies": {"ai": "^5.0.0"}},
    "apps/old/package.json": {"name": "@x/old", "dependencies": {"ai": "^4.0.0"}},
    "apps/new/package.json": {"name": "@x/new", "dependencies": {"ai": "^5.0.0"}},
    "outsider/package.json": {"devDependencies": {"ai": "^3.0.0"}},
}
WORKSPACE_LOCKS = {
    "package-lock.json": {
        "lockfileVersion": 3,
        "packages": {
            "apps/new": {},
            "apps/old": {},
            "apps/old/node_modules/ai": {"version": "4.3.19"},
            "node_modules/@scope/core": {"version": "0.1.0"},
            "node_modules/ai": {"version": "5.0.1"},
            "node_modules/other/node_modules/ai": {"version": "2.0.0"},
        },
    },
    "pnpm-lock.yaml": """lockfileVersion: '9.0'

importers:

  .:
    dependencies:
      ai:
        specifier: ^5.0.0
        version: 5.0.1(zod@3.0.0)

  apps/new:
    dependencies:
      ai:
        specifier: ^5.0.0
        version: 5.0.1

  apps/old:
    dependencies:
      openai:
        specifier: ^6.0.0
        version: 6.0.0
      ai:
        specifier: ^4.0.0
        version: 4.3.19(zod@3.0.0)

packages:

  '@scope/core@0.1.0':
    resolution: {}
""",
    "yarn.lock": """# yarn lockfile v1

"@scope/core@^0.1.0":
  version "0.1.0"

ai@^4.0.0, ai@^4.1.0:
  version "4.3.19"

ai@^5.0.0:
  version "5.0.1"
""",
    "berry/yarn.lock": """__metadata:
  version: 8

"@scope/core@npm:^0.1.0":
  version: 0.1.0

"ai@npm:^3.9.0 || ^4, ai@npm:^4.0.0":
  version: 4.3.19

"ai@npm:^5.0.0":
  version: 5.0.1
""",
    "bun.lock": """{
  "lockfileVersion": 1,
  "workspaces": {
    "": { "name": "root", },
    "apps/new": { "name": "@x/new", },
    "apps/old": { "name": "@x/old", },
  },
  "packages": {
    "@scope/core": ["@scope/core@0.1.0", "", {}, "sha512-"],
    "ai": ["ai@5.0.1", "", {}, "sha512-"],
    "@x/old/ai": ["ai@4.3.19", "", {}, "sha512-"],
  }
}
""",
}


@pytest.mark.parametrize("lock", WORKSPACE_LOCKS)
def test_each_member_of_a_workspace_has_its_own_version(project, lock):
    name = os.path.basename(lock)
    made = project({**WORKSPACE, name: WORKSPACE_LOCKS[lock]})
    asked = [("ai", "a.ts"), ("ai", "apps/old/src/a.ts"), ("ai", "apps/new/a.ts"), ("@scope/core", "apps/new/a.ts")]
    pins = [made.pin(*question) for question in asked]
    assert [pin.split()[1] for pin in pins] == ["5.0.1", "4.3.19", "5.0.1", "0.1.0"]
    for pin in pins:
        place, version = pin.split()
        assert version in (made.root / name).read_text().splitlines()[int(place.removeprefix(f"{name}:")) - 1]
    assert made.pin("ai", "outsider/a.ts") == "outsider/package.json:3 ^3.0.0"
    assert made.pin("openai-like", "a.ts") is None


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("pnpm-lock.yaml", "lockfileVersion: 5.4\n\nspecifiers:\n  ai: 4\n\ndependencies:\n  ai: 4.3.19_zod@3\n"),
        ("pnpm-lock.yaml", "lockfileVersion: '6.0'\n\ndependencies:\n  ai:\n    specifier: ^4\n    version: 4.3.19\n"),
        (
            "package-lock.json",
            {"dependencies": {"a": {"dependencies": {"ai": {"version": "2.0.0"}}}, "ai": {"version": "4.3.19"}}},
        ),
    ],
)
def test_older_lock_formats(project, name, content):
    made = project({"package.json": {"dependencies": {"ai": ">=4"}}, name: content})
    assert made.pin("ai", "a.ts").endswith(" 4.3.19")


def test_catalogs_of_a_workspace(project):
    made = project(
        {
            "pnpm-workspace.yaml": "catalog:\n  ai: ^5.0.0\ncatalogs:\n  legacy:\n    ai: 4.10\n",
            "a/package.json": {"dependencies": {"ai": "catalog:"}},
            "b/package.json": {"dependencies": {"ai": "catalog:legacy"}},
        }
    )
    assert made.pin("ai", "a/x.ts") == "pnpm-workspace.yaml:2 ^5.0.0"
    assert made.pin("ai", "b/x.ts") == "pnpm-workspace.yaml:5 4.10"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("package.json", '{"dependencies": {"ai": "4"', "Expecting"),
        ("package.json", "[" * 100_000, "nested too deeply"),
        ("package.json", "[]", "expected a table"),
        ("package-lock.json", '{"packages": {"node_modules/ai": {"version": "4.0.0"}', "cut short"),
        ("yarn.lock", '<<<<<<< a\nai@^4:\n  version "4.0.0"\n=======\n>>>>>>> b\n', "merge conflict"),
        ("pnpm-lock.yaml", "{{{ nonsense", "does not look like"),
        ("pnpm-workspace.yaml", "a: [", "not valid YAML"),
        ("pyproject.toml", '[project\ndependencies = ["ai==4"]', "line 1"),
        ("uv.lock", b"\x00\x01\x02", "binary"),
    ],
    ids=range(9),
)
def test_a_damaged_manifest_gives_a_warning_and_no_pin(project, name, content, cause):
    made = project({f"app/{name}": content, "package.json": {"dependencies": {"ai": "3"}}, "requirements.txt": "ai==3"})
    language, file = ("python", "app/a.py") if name in ("pyproject.toml", "uv.lock") else ("javascript", "app/a.ts")
    assert made.pin("ai", file) is None
    [warning] = made.versions.warnings_for(language, str(made.root / file))
    assert warning.startswith(f"{made.root / 'app' / name}: cannot be read")
    assert cause in warning


def test_tables_of_the_wrong_shape_are_passed_over(project):
    made = project(
        {
            "package.json": {"dependencies": ["ai"], "devDependencies": {"ai": 4}},
            "pyproject.toml": "project = 1\ntool = []",
        }
    )
    assert (made.pin("ai", "a.ts"), made.pin("ai", "a.py")) == (None, None)
