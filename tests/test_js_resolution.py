"""Which file a JavaScript import names."""

import json

import pytest
from test_python_resolution import resolved

from js_bridge import JavaScriptFrontEnd
from js_bridge.specifiers import plain

FILES = {
    "package.json": '{"name": "root", "imports": {"#own/*": "./src/*.js"}}',
    "base.json": '\ufeff{ // note\n "compilerOptions": {"baseUrl": ".", "paths": {"@app/*": ["none/*", "src/*"],},}}',
    "tsconfig.json": '{"extends": ["./base", "./tsconfig.json"]}',
    "src/agent.ts": "",
    "src/view.tsx": "",
    "src/module.mts": "",
    "src/types.d.ts": "",
    "src/Chat.vue": "",
    "src/tools/index.js": "",
    "node_modules/ai/index.js": "",
    "packages/kit/package.json": '{"name": "@team/kit", "version": "1.0.0", "main": "dist/index.js"}',
    "packages/kit/src/index.ts": "",
    "packages/maps/package.json": '{"name": "maps", "exports": {"./*": {"import": "./dist/parts/*.js"}}}',
    "packages/maps/src/parts/one.ts": "",
    "apps/old/package.json": '{"dependencies": {"@team/kit": "^0.1.0"}}',
    "apps/torn/package.json": '{"name": ',
    "apps/torn/tsconfig.json": "[",
    "apps/torn/src/own.ts": "",
    "examples/ai/package.json": '{"name": "ai", "dependencies": {"ai": "5"}}',
    "examples/ai/index.js": "",
}


@pytest.mark.parametrize(
    ("importer", "module", "expected"),
    [
        ("src/main.ts", "./agent", "src/agent.ts"),
        ("src/main.ts", "./agent.js", "src/agent.ts"),
        ("src/main.ts", "./view.js", "src/view.tsx"),
        ("src/main.ts", "./module.mjs", "src/module.mts"),
        ("src/main.ts", "./Chat.vue", "src/Chat.vue"),
        ("src/main.ts", "./tools", "src/tools/index.js"),
        ("src/tools/one.js", ".", "src/tools/index.js"),
        ("src/tools/one.js", "../agent", "src/agent.ts"),
        ("src/main.ts", "@app/agent", "src/agent.ts"),
        ("src/main.ts", "src/agent", "src/agent.ts"),
        ("src/main.ts", "#own/agent", "src/agent.ts"),
        ("src/main.ts", "@team/kit", "packages/kit/src/index.ts"),
        ("src/main.ts", "maps/one", "packages/maps/src/parts/one.ts"),
        ("apps/torn/main.ts", "@/own", "apps/torn/src/own.ts"),
        # These are not the project's source.
        ("apps/old/main.ts", "@team/kit", None),
        ("src/main.ts", "./types", None),
        ("src/main.ts", "ai", None),
        ("src/main.ts", "../node_modules/ai", None),
        ("examples/ai/main.js", "ai", None),
        ("src/main.ts", "https://example.org/a.js", None),
    ],
)
def test_resolution(tmp_path, importer, module, expected):
    assert resolved(JavaScriptFrontEnd(), tmp_path, FILES, importer, module) == expected


def config(include, folder, **more):
    return json.dumps({"include": include, "compilerOptions": {"paths": {"own": [f"./{folder}/own"]}}, **more})


CONDITIONS = {"test": "./t.js", "browser": "./b.js", "development": "./d.js", "import": "./i.js", "require": "./r.js"}
CHOICES = {
    **dict.fromkeys(["t.js", "b.js", "d.js", "i.js", "r.js", "web/own.ts", "node/own.ts", "deno/lib/own.ts"], ""),
    "package.json": json.dumps({"imports": {"#a": CONDITIONS, "#b": {"test": "./t.js"}, "#c": {"own": "./d.js"}}}),
    "module.js": "import a from '#a';",
    "script.js": "const a = require('#a');",
    "dev/tsconfig.json": '{"compilerOptions": {"customConditions": ["development"]}}',
    "tsconfig.json": '{"files": [], "references": [{"path": "./tsconfig.web.json"}, {"path": "./tsconfig.node.json"}]}',
    "tsconfig.web.json": config(["src/**/*.ts"], "web", exclude=["**/*.server.ts"]),
    "tsconfig.node.json": config(["src"], "node", files=["vite.config.ts"]),
    "deno/deno.json": '{"imports": {"lib/": "./lib/"}}',
}


@pytest.mark.parametrize(
    ("importer", "module", "expected"),
    [
        ("a.ts", "#a", "i.js"),
        ("a.cjs", "#a", "r.js"),
        ("module.js", "#a", "i.js"),
        ("script.js", "#a", "r.js"),
        ("dev/a.ts", "#a", "d.js"),
        ("a.ts", "#b", None),
        ("a.ts", "#c", "d.js"),
        ("src/deep/a.ts", "own", "web/own.ts"),
        ("src/deep/a.server.ts", "own", "node/own.ts"),
        ("vite.config.ts", "own", "node/own.ts"),
        ("other.ts", "own", None),
        ("deno/src/a.ts", "lib/own.ts", "deno/lib/own.ts"),
    ],
)
def test_the_importer_decides_among_conditions_and_configs(tmp_path, importer, module, expected):
    assert resolved(JavaScriptFrontEnd(), tmp_path, CHOICES, importer, module) == expected


@pytest.mark.parametrize(
    ("specifier", "module"),
    [
        ("npm:/@scope/kit@^1.2/tools", "@scope/kit/tools"),
        ("https://esm.sh/v135/ai@5.0.0/rsc?dev", "ai/rsc"),
        ("https://unpkg.com/@scope/kit@1/dist/index.mjs", "@scope/kit"),
        ("https://ga.jspm.io/npm:ai@5.0.0/dist/index.js", "ai"),
        ("https://example.org/ai@5", "https://example.org/ai@5"),
    ],
)
def test_a_published_package_has_one_name(specifier, module):
    assert plain(specifier) == module
