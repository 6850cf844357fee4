import json
import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import tree_at

from flake8_agentcap.project.ranges import ANY, NEWEST, Range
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
        versions = Versions(tree_at(root))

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
    assert Range.of("poetry", text).newest == newest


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
    assert Range.of("npm", text).newest == newest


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


def entries(*versions, table="package"):
    return "version = 1\n" + "".join(f'\n[[{table}]]\nname = "langgraph"\n{lines}\n' for lines in versions)


def pyproject(*dependencies, more=""):
    return f"[project]\ndependencies = {json.dumps(dependencies)}\n{more}"


BY_PYTHON = 'langgraph<1; python_version < "3.10"\nlanggraph>=1.1; python_version >= "3.10"\n'
FORKED = entries(
    'version = "0.6.7"\nresolution-markers = [\n  "python_full_version < \'3.10\'",\n]',
    'version = "1.2.0"\nresolution-markers = ["python_full_version >= \'3.10\'"]',
)
SCRIPT = "# /// script\n# dependencies = [{}]\n# ///\n"
OLD_ROOT = {"pyproject.toml": pyproject("langgraph<1"), "uv.lock": entries('version = "0.6.7"')}
MEMBER = {"app/pyproject.toml": pyproject("langchain")}
PYTHON_PROJECTS = {
    "a marker, for the newest Python": ({"requirements.txt": BY_PYTHON}, NEWEST),
    "a marker, for the chosen Python": ({"requirements.txt": BY_PYTHON, ".python-version": "3.9.2\n"}, (0, ANY, ANY)),
    "a marker, for the allowed Python": (
        {"requirements.txt": BY_PYTHON, "pyproject.toml": '[project]\nrequires-python = ">=3.8,<3.10"'},
        (0, ANY, ANY),
    ),
    "a marker for Windows": ({"requirements.txt": "langgraph<2\nlanggraph<1; os_name == 'nt'"}, (1, ANY, ANY)),
    "no marker that applies": (
        {"requirements.txt": "langgraph==0.6 ; python_version < '3.13' \\\n --hash=a"},
        (0, 6, 0),
    ),
    "a forked lock": ({"uv.lock": FORKED}, (1, 2, 0)),
    "a forked lock on an old Python": ({"uv.lock": FORKED, ".python-version": "3.9"}, (0, 6, 7)),
    "Poetry's alternatives": (
        {
            "pyproject.toml": "[tool.poetry.dependencies]\n"
            'langgraph = [{ version = "^0.6", python = "<3.10" }, { version = "~1.0", python = ">=3.10" }]'
        },
        (1, 0, ANY),
    ),
    "constraints of any name": (
        {"requirements.txt": '--constraint="my pins/all.pip"\nlanggraph<=1.0.6', "my pins/all.pip": "langgraph!=1.0.6"},
        (1, 0, 5),
    ),
    "uv's constraints": (
        {"pyproject.toml": pyproject("langgraph<2", more='[tool.uv]\nconstraint-dependencies = ["langgraph<1"]')},
        (0, ANY, ANY),
    ),
    "uv's overrides": (
        {
            "pyproject.toml": pyproject("langgraph<1", more='[tool.uv]\noverride-dependencies = ["langgraph>=1"]'),
            "uv.lock": entries('version = "1.0.5"'),
        },
        (1, 0, 5),
    ),
    "a named pylock": ({"pylock.prod.toml": entries("version = '0.6.7'", table="packages")}, (0, 6, 7)),
    "a Pipfile": ({"Pipfile": '[dev-packages]\nLangGraph = { version = "~=0.6.1" }'}, (0, 6, ANY)),
    "trailing spaces": ({"uv.lock": entries('version = "0.6.7"').replace("\n", " \t\n")}, (0, 6, 7)),
    "a locked pre-release": (
        {"pyproject.toml": pyproject("langgraph>=1.0.0a1"), "uv.lock": entries('version = "1.0.0rc1"')},
        (1, 0, 0),
    ),
    "a script": (OLD_ROOT | {"app/a.py": SCRIPT.format('"langchain"')}, NEWEST),
    "a script's lock": (
        OLD_ROOT | {"app/a.py": SCRIPT.format('"langchain"'), "app/a.py.lock": entries('version = "1.0.5"')},
        (1, 0, 5),
    ),
    "no member": (OLD_ROOT | MEMBER, NEWEST),
    "a member": (OLD_ROOT | MEMBER | {"pyproject.toml": '[tool.uv.workspace]\nmembers = ["ap*"]'}, (0, 6, 7)),
    "an excluded member": (
        OLD_ROOT | MEMBER | {"pyproject.toml": '[tool.uv.workspace]\nmembers = ["*"]\nexclude = ["app"]'},
        NEWEST,
    ),
    "a project that is installed by its path": (MEMBER | {"requirements.txt": "-e ./app\nlanggraph==0.6"}, (0, 6, 0)),
}


@pytest.mark.parametrize(("files", "newest"), PYTHON_PROJECTS.values(), ids=PYTHON_PROJECTS)
def test_what_python_installers_would_choose(project, files, newest):
    made = project(files)
    pin = made.versions.pin("python", "langgraph", path := str(made.root / "app/a.py"))
    assert (pin.newest if pin else NEWEST, made.versions.warnings_for("python", path)) == (newest, ())


def npm_lock(**versions):
    return {"packages": {f"node_modules/{name}": {"version": version} for name, version in versions.items()}}


def pnpm_lock(name, version):
    entry = f"      {name}:\n        specifier: x\n        version: {version}\n"
    return f"lockfileVersion: 9.0\nimporters:\n  .:\n    dependencies:\n{entry}"


ALIASED = {"package.json": {"dependencies": {"ai": "^5", "old": "npm:ai@^4"}}}
DENO = {"deno.jsonc": '// note\n{"imports": {"old": "npm:ai@^4.0.0",}}'}
NPM_PROJECTS = {
    "an alias": (ALIASED, "old/rsc", (4, ANY, ANY)),
    "an alias and npm": (ALIASED | {"package-lock.json": npm_lock(ai="5.0.1", old="4.3.1")}, "old", (4, 3, 1)),
    "an alias and pnpm": (ALIASED | {"pnpm-lock.yaml": pnpm_lock("old", "ai@4.3.1(zod@3.0.0)")}, "old", (4, 3, 1)),
    "an alias and Yarn": (
        ALIASED | {"yarn.lock": '\nai@^5:\n  version "5.0.1"\n\n"ai@^4.1", "old@npm:ai@^4":\n  version "4.3.1"\n'},
        "old",
        (4, 3, 1),
    ),
    "an alias and Bun": (ALIASED | {"bun.lock": {"packages": {"old": ["ai@4.3.1"]}}}, "old", (4, 3, 1)),
    "an import map": (DENO, "old", (4, ANY, ANY)),
    "an import map in a file": (
        {"deno.json": {"importMap": "map.json"}, "map.json": {"imports": {"ai/": "https://esm.sh/ai@4.1.0/"}}},
        "ai/rsc",
        (4, 1, 0),
    ),
    "Deno's lock": (
        DENO | {"deno.lock": {"specifiers": {"npm:ai@4": "4.3.1_zod@3", "npm:ai@5": "5.0.1"}}},
        "old",
        (4, 3, 1),
    ),
    "a specifier": (ALIASED, "npm:ai@3/rsc", (3, ANY, ANY)),
    "a specifier and Deno's lock": ({"deno.lock": {"specifiers": {"npm:ai@4": "npm:ai@4.3.1"}}}, "npm:ai@4", (4, 3, 1)),
    "a URL": (ALIASED, "https://cdn.jsdelivr.net/npm/ai@%5E4.1/+esm", (4, ANY, ANY)),
    "a URL with no version": (ALIASED, "https://esm.sh/ai", NEWEST),
    "Yarn's catalog": (
        {"package.json": {"dependencies": {"ai": "catalog:old"}}, ".yarnrc.yml": "catalogs:\n  old:\n    ai: npm:^4.3"},
        "ai",
        (4, ANY, ANY),
    ),
    "the lock of the named manager": (
        {
            "package.json": {"packageManager": "pnpm@10.0.0", "dependencies": {"ai": ">=4"}},
            **{"package-lock.json": npm_lock(ai="4.3.1"), "pnpm-lock.yaml": pnpm_lock("ai", "5.0.1")},
        },
        "ai",
        (5, 0, 1),
    ),
    "a resolution of what another package brings": (
        {
            "package.json": {"resolutions": {"ai": "^4"}},
            "pnpm-lock.yaml": "lockfileVersion: 9\npackages:\n  ai@4.3.1:\n",
        },
        "ai",
        (4, 3, 1),
    ),
    "a resolution": (
        {
            "package.json": {"dependencies": {"ai": "^5"}, "pnpm": {"overrides": {"ai": "^4"}}},
            "pnpm-lock.yaml": pnpm_lock("ai", "4.3.1").replace("\n", "  \n"),
        },
        "ai",
        (4, 3, 1),
    ),
}


@pytest.mark.parametrize(("files", "specifier", "newest"), NPM_PROJECTS.values(), ids=NPM_PROJECTS)
def test_what_javascript_installers_would_choose(project, files, specifier, newest):
    made = project(files)
    pin = made.versions.pin("javascript", "ai", path := str(made.root / "src/a.ts"), specifier)
    assert (pin.newest, made.versions.warnings_for("javascript", path)) == (newest, ())


@pytest.mark.parametrize(
    ("files", "package", "file", "expected"),
    [
        (OLD_ROOT | {"pyproject.toml": pyproject("langgraph>=1")}, "langgraph", "a.py", "pyproject.toml:2 >=1"),
        (ALIASED | {"package-lock.json": npm_lock(ai="4.3.1")}, "ai", "a.ts", "package.json:3 ^5"),
    ],
)
def test_the_manifest_wins_over_a_lock_that_contradicts_it(project, files, package, file, expected):
    made = project(files)
    assert made.pin(package, file) == expected
    [warning] = made.versions.warnings_for("python" if file == "a.py" else "javascript", str(made.root / file))
    assert f": is out of date: it has {package} " in warning
    assert f"{expected.partition(':')[0]} asks for `{expected.split()[1]}`" in warning


def test_a_requirement_that_pip_refuses_gives_a_warning(project):
    made = project({"requirements.txt": "requests\nlanggraph=0.6\n"})
    assert made.pin("langgraph", "a.py") is None
    [warning] = made.versions.warnings_for("python", str(made.root / "a.py"))
    assert "requirements.txt: line 2 is no valid requirement" in warning
