import json
import os

import pytest
from support import (
    PY_BROKEN,
    PY_CALL,
    PY_IMPORT,
    PY_SAFE,
    PY_UNCAPPED,
    TS_IMPORT,
    TS_UNCAPPED,
    TS_UNPROVEN,
    notebook,
)


def test_a_clean_project_prints_the_exact_line(project):
    project.write({"a.py": PY_SAFE})
    assert project.run() == (0, "no uncapped agent loops found\n", "Checked 1 file: 0 findings.\n")


def test_sections_come_in_order_and_are_sorted(project):
    project.write({"z.py": PY_UNCAPPED, "b/a.ts": TS_UNCAPPED, "a.py": PY_BROKEN, "weak.ts": TS_UNPROVEN})
    status, out, _ = project.run("--strict")
    assert status == 1
    assert [line.split(":")[0] for line in out.splitlines() if line] == [
        *("Uncapped agent loops found", "b/a.ts", "z.py"),
        *("Weak safeguards found", "weak.ts"),
        *("Files that could not be checked", "a.py"),
    ]
    assert "\nz.py:2:8: AGC002 " in out


def test_json_has_the_promised_keys(project):
    project.write({"a.py": PY_UNCAPPED, "n.ipynb": notebook("# Title", PY_IMPORT, f"x = 1\n{PY_CALL}")})
    report = json.loads(project.run("--format", "json").out)
    script, cell = report["findings"]
    assert report["version"] == 1
    assert list(script) == ["path", "line", "column", "code", "message", "framework", "verdict", "related"]
    assert (script["column"], script["verdict"]) == (8, "uncapped")
    assert (cell["cell"], cell["line"]) == (3, 2)
    assert "n.ipynb:cell 3:2:8: AGC002" in project.run().out


def test_paths_combine_and_a_file_is_reported_once(project):
    project.write({"src/a.py": PY_UNCAPPED, "b.ts": TS_UNCAPPED, "other.py": PY_UNCAPPED, "-x.py": PY_UNCAPPED})
    os.symlink("src", "alias")
    arguments = ("src", "-f", "b.ts", "./src/a.py", "-d", "alias", str(project.root / "b.ts"), "--", "-x.py")
    assert project.found(*arguments) == ["-x.py:2 AGC002", "b.ts:2 AGC001", "src/a.py:2 AGC002"]


def test_skipped_files_are_read_when_named_unless_exclusion_is_forced(project):
    names = ["dist/a.ts", "gen/a.ts", "node_modules/p/a.js", "x.min.js"]
    project.write(dict.fromkeys(names, TS_UNCAPPED) | {"agentcap.toml": 'exclude = ["gen"]'})
    assert project.found() == []
    assert project.found(*names) == [f"{name}:2 AGC001" for name in names]
    assert project.found("--force-exclude", *names) == []


def test_a_named_script_is_known_by_its_first_line(project):
    project.write({"tool": f"#!/usr/bin/env python3\n{PY_UNCAPPED}", "README.md": "Hello"})
    assert project.found("tool", "README.md") == ["tool:3 AGC002"]
    assert "README.md is not a Python" in project.run("tool", "README.md").err
    assert "README.md is not a Python" in project.error("README.md")


def test_a_suffix_in_capitals_is_read(project):
    project.write({"A.PY": PY_UNCAPPED, "B.TS": TS_UNCAPPED})
    assert project.found() == ["A.PY:2 AGC002", "B.TS:2 AGC001"]


def test_a_name_cannot_forge_a_line_of_the_report(project):
    project.write({"a\n\x1b[2Jb.py": PY_UNCAPPED})
    assert project.run().out.splitlines()[1].startswith(r"a\n\x1b[2Jb.py:2:8:")
    assert project.findings()[0]["path"] == "a\n\x1b[2Jb.py"


def test_a_terminal_without_unicode_gets_escapes(project):
    project.write({"é.ts": TS_UNCAPPED})
    assert r"\xe9.ts:2:1" in project.spawn(env=os.environ | {"PYTHONIOENCODING": "ascii"}).out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["scr"], "no such file or folder: scr; did you mean 'src'?"),
        ([""], "no such file or folder: ''"),
        (["-d", "src/a.py"], "is a file, not a folder"),
        (["-f", "src"], "is a folder, not a file"),
        (["--stirct"], "did you mean '--strict'?"),
        (["--select", "AGC01"], "--select: unknown code 'AGC01'"),
        (["--max-turns", "0"], "at least 1"),
        (["--jobs", "0"], "at least 1"),
        (["--per-file-ignores", "AGC001"], "expected GLOB:CODES"),
        (["-p", "x"], "--pattern needs --lang"),
        (["-l", "py"], "--lang needs --pattern"),
        (["-l", "pyhton", "-p", "x"], "did you mean 'python'?"),
        (["-l", "py", "-p", "x", "src"], "--pattern cannot be combined with paths"),
        (["-l", "py", "-p", "x", "-d", "src"], "--pattern cannot be combined with --dir"),
        (["--list", "--format", "sarif"], "--list prints text or json"),
        (["--list", "--fix"], "cannot be combined"),
        (["-"], "needs --stdin-filename"),
        (["-", "src", "--stdin-filename", "a.py"], "cannot be combined with other paths"),
        (["--explain", "AGC010"], "did you mean 'AGC001'?"),
        (["--graph", "nothing.py"], "no such file"),
    ],
)
def test_wrong_usage_is_one_line(project, arguments, words):
    project.write({"src/a.py": PY_UNCAPPED})
    assert words in project.error(*arguments)


def test_the_nearest_settings_apply_and_flags_override_them(project):
    project.write(
        {
            "pyproject.toml": '[tool.agentcap]\nmax-turns = 5\nper-file-ignores = { "demo/*" = ["AGC004"] }',
            "web/agentcap.toml": "strict = true",
            **dict.fromkeys(["a.py", "demo/a.py", "web/a.py"], PY_SAFE),
            **dict.fromkeys(["b.ts", "web/b.ts"], TS_UNPROVEN),
        }
    )
    assert project.found() == ["a.py:2 AGC004", "web/b.ts:2 AGC007"]
    assert project.found("--max-turns", "10", "--no-strict") == []
    assert project.found("--ignore", "AGC007", "--per-file-ignores", "./a.py:AGC004") == ["demo/a.py:2 AGC004"]
    assert project.found("--exclude", "web", "--select", "AGC001", "--select", "AGC004") == ["a.py:2 AGC004"]


def test_bad_settings_stop_even_an_empty_scan(project):
    project.write({"agentcap.toml": "max_turns = 5"})
    assert "did you mean 'max-turns'?" in project.error()


def test_selecting_the_strict_rule_alone_is_pointed_out(project):
    assert "only with --strict" in project.run("--select", "AGC007").err


def test_exit_zero_hides_findings_but_not_errors(project):
    project.write({"a.py": PY_UNCAPPED})
    assert project.run("--exit-zero").status == 0
    assert project.run("--exit-zero", "-l", "js", "-p", "query({ prompt })")[:2] == (0, "uncapped\n")
    assert project.run("--exit-zero", "missing").status == 2


PYTHON_NOQA = {
    f"{PY_CALL}  # noqa": True,
    f"{PY_CALL}  # NOQA:E501,AGC002 on purpose": True,
    f"{PY_CALL}  # noqa: AGC0": True,
    f"{PY_CALL}  # type: ignore # noqa: E501 AGC002": True,
    f"{PY_CALL}  # noqa: AGC001": False,
    f"{PY_CALL}  #noqa": False,
    f"{PY_CALL}  # // noqa": False,
    f"# noqa\n{PY_CALL}": False,
    f"{PY_CALL}\n# flake8: noqa": True,
    f"{PY_CALL}  # flake8: noqa": False,
    'Runner.run_sync(agent, """a\nb""", max_turns=None)  # noqa: AGC002': True,
    "Runner.run_sync(agent, task, \\\n  max_turns=None)  # noqa: AGC002": True,
    "Runner.run_sync(  # noqa: AGC002\n  agent, task, max_turns=None)": True,
    "Runner.run_sync(\n  agent, task, max_turns=None)  # noqa: AGC002": False,
}


def test_python_noqa_is_read_as_flake8_reads_it(project):
    project.write({f"m{index:02}.py": f"{PY_IMPORT}{code}\n" for index, code in enumerate(PYTHON_NOQA)})
    loud = [f"m{index:02}.py" for index, is_silent in enumerate(PYTHON_NOQA.values()) if not is_silent]
    assert [finding["path"] for finding in project.findings()] == loud
    assert project.flake8() == project.lines()


@pytest.mark.parametrize(
    ("code", "is_silent"),
    [
        ("query({ prompt }); // noqa: AGC001", True),
        ("query({ prompt }); // noqa: AGC002", False),
        ('query({ prompt: "# noqa" });', False),
        ("query({ prompt: `a\nb` }); // noqa: AGC001", True),
        ('query({ prompt: "`" });\nf(`x`); // noqa', False),
        ("query({\n  prompt }); // noqa", False),
    ],
)
def test_javascript_noqa(project, code, is_silent):
    project.write({"a.ts": f"{TS_IMPORT}{code}\n".replace("\n", "\r\n")})
    assert (project.found() == []) is is_silent


def test_noqa_in_notebooks_and_components(project):
    cells = notebook(PY_IMPORT, f"%pip install x\n{PY_CALL}  # noqa: AGC002", f"x = 1\n{PY_CALL}")
    project.write({"n.ipynb": cells, "c.vue": f"<script>\n{TS_IMPORT}query({{ prompt }}) // noqa\n</script>"})
    assert [finding["cell"] for finding in project.findings()] == [3]


def test_standard_input_stands_for_the_named_file(project):
    project.write({"src/a.ts": "// saved\n", "src/b.py": PY_UNCAPPED})
    status, out, _ = project.spawn("-", "--stdin-filename", "src/a.ts", stdin=TS_UNCAPPED.encode("utf-16"))
    assert (status, len(out.splitlines())) == (1, 2)
    assert "src/a.ts:2:1: AGC001" in out


def test_snippets_print_one_word_each(project):
    patterns = ["query({ prompt })", "query({ prompt, options: { maxTurns: 5 } })", "const x = 1", ""]
    status, out, err = project.run("-l", "ts", *(word for pattern in patterns for word in ("-p", pattern)))
    assert (status, out) == (1, "uncapped\nsafe\ninvalid\ninvalid\n")
    assert "pattern 3: " in err
    assert project.run("-l", "python", "-p", "x = (")[:2] == (0, "invalid\n")


def test_a_trusted_cap_changes_the_verdict(project):
    check = ("-l", "js", "-p", "query({ prompt, options: { signal } })")
    assert project.run(*check).out == "uncapped\n"
    assert project.run(*check, "--trust-cap", "signal").out == "safe\n"


def test_a_scan_with_no_agent_code_loads_no_parser(project):
    project.write({"a.py": "print(1)\n", "b.ts": "let x = 1;\n"})
    imported = project.spawn(env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).err.split()
    assert "flake8_agentcap.cli.scan" in imported
    assert not {"libcst", "tree_sitter", "multiprocessing", "pygls"} & set(imported)


def test_an_inline_tool_is_named_after_what_holds_it(project):
    project.write(
        {
            "a.ts": 'import { tool } from "ai";\n'
            "const calculate = tool({ execute: ({ text }) => eval(text) });\n"
            "const tools = { evaluate: tool({ execute: ({ text }) => eval(text) }) };\n"
            "function interpret({ text }) {\n  return eval(text);\n}\n"
            "const last = tool({ execute: interpret });\n"
        }
    )
    assert [found["message"].split("`")[1] for found in project.findings()] == ["calculate", "evaluate", "interpret"]
