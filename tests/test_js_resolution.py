"""Which file a JavaScript import names."""

import pytest
from test_python_resolution import resolved

from js_bridge import JavaScriptFrontEnd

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
