"""JavaScript files and components as people save them."""

import pytest
from test_js_lowering import FRONT_END, calls

from flake8_agentcap.frontend import Unreadable
from flake8_agentcap.index.outlines import outline_of


def read(data, path="/sample.js"):
    text, encoding = FRONT_END.decode(data)
    assert text.encode(encoding, "surrogateescape") == data
    return FRONT_END.source(path, text)


@pytest.mark.parametrize(
    ("header", "codec", "line_end"),
    [
        ("//", "utf-8", "\n"),
        ("#!/usr/bin/env node", "utf-8", "\r\n"),
        ("//", "utf-8", "\r"),
        ("\ufeff#!/usr/bin/env node", "utf-8", "\r\n"),
        ("\ufeff//", "utf-16-le", "\r\n"),
        ("\ufeff//", "utf-16-be", "\n"),
        ("//", "utf-16-le", "\n"),
        ("// “quoted” €", "cp1252", "\r\n"),
        ("// \x81", "latin-1", "\n"),
    ],
)
def test_every_way_of_saving_gives_the_same_calls(header, codec, line_end):
    module = FRONT_END.parse(read(f"{header}\n\té = 'ü'; é.rün()\n".replace("\n", line_end).encode(codec)))
    assert (calls(module), module.damaged) == ([("é.rün", 2, 12)], [])


@pytest.mark.parametrize(
    ("data", "cause"), [(b"G@" + bytes(range(256)) * 4, "binary data"), (b"\xff\xfea", "not valid utf-16")], ids="ab"
)
def test_what_cannot_be_decoded_says_why(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("/a.vue", "<template>é {{ skip() }}</template><script>run()</script>", [("run", 1, 43)]),
        ("/a.vue", '<script setup lang="ts" generic="T extends A<B>">\nrun<T>()\n</script>', [("run", 2, 0)]),
        ("/a.vue", '<script lang="tsx">\nconst a = <p>{run()}</p>\n</script>', [("run", 2, 14)]),
        ("/a.vue", "<!-- <script>skip()</script> -->\n<style>a{b:skip()}</style>", []),
        ("/a.vue", '<script type="application/ld+json">skip()</script><script src="a" />', []),
        ("/a.svelte", "<script module>a()</script><script>b()</script>", [("a", 1, 15), ("b", 1, 35)]),
        ("/a.svelte", "<script>\r\n  $: a = run()\r\n</script>\r\n{#if skip()}{/if}", [("run", 2, 9)]),
    ],
)
def test_only_the_scripts_of_a_component_are_read(path, text, expected):
    module = FRONT_END.parse(read(text.encode(), path))
    assert (calls(module), module.damaged) == (expected, [])


@pytest.mark.parametrize(
    "text",
    [
        'import{a}from"m"',
        "import 'm'",
        "export * from /* note */ 'm'",
        "await import(\n  `m`\n)",
        "require('node:m')",
        "import a from 'npm:m@2'",
        "const name = 'm'; import(name)",
        "const load = createRequire(url); load('m')",
        "// it's from 'elsewhere\nimport a from 'm'",
    ],
)
def test_imported_modules(text):
    assert "m" in outline_of(FRONT_END.parse(read(text.encode()))).modules
