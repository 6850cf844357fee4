"""The `agentcap: ignore` comment, and the settings that look through or audit suppressions."""

import json

import pytest
from markers import disagreements
from support import PY_CALL, PY_IMPORT, PY_UNCAPPED, TS_IMPORT, notebook

PYTHON = f"""{PY_IMPORT}import os
from agents import function_tool

# agentcap: ignore[AGC002] a long call
# Other comments and blank lines may come between.

answer = print(
    {PY_CALL},
)
{PY_CALL}  # expect: AGC002
# agentcap: ignore[AGC001] another code
{PY_CALL}  # expect: AGC002
#agentcap:ignore[agc001,AGC002]
if {PY_CALL}:
    {PY_CALL}  # expect: AGC002
# agentcap: ignore[AGC002] only the header
for task in tasks[1:]: {PY_CALL}  # expect: AGC002
answers = [
    # agentcap: ignore[AGC002] one element
    {PY_CALL},
    {PY_CALL},  # expect: AGC002
]
text = '''
# agentcap: ignore[AGC002] in a string
'''
{PY_CALL}  # expect: AGC002

# agentcap: ignore[AGC104, AGC002] above the decorator
@function_tool
def shell(command: str):
    os.system(command)
    {PY_CALL}  # expect: AGC002
    # agentcap: ignore[AGC002] é
    é = {PY_CALL}
"""
TYPESCRIPT = f"""{TS_IMPORT}import {{ tool }} from "ai"
import {{ execSync }} from "node:child_process"

const é = "😀"
// agentcap: ignore[AGC001] no semicolon above
// Other comments may come between.
export const run =
  await query({{
    prompt,
  }})
query({{ prompt }}) // expect: AGC001
/* agentcap: ignore[AGC001]
   only the header */
for await (const message of query({{ prompt }})) {{
  query({{ prompt }}) // expect: AGC001
}}
// agentcap: ignore[AGC001] only the header
if (query({{ prompt }})) query({{ prompt }}) // expect: AGC001
// agentcap: ignore[AGC001] not a callback's body
app.post("/", async () => {{
  query({{ prompt }}) // expect: AGC001
  // agentcap: ignore[AGC001] within it
  return query({{ prompt }})
}}, query({{ prompt }}))
const runs = {{
  // agentcap: ignore[AGC001] one entry
  first: query({{ prompt }}),
  second: query({{ prompt }}), // expect: AGC001
}}
const chosen = quick
  // agentcap: ignore[AGC001] one arm
  ? query({{ prompt }})
  : // agentcap: ignore[AGC001] as Prettier moves it
    query({{ prompt }})
const text = `
// agentcap: ignore[AGC001] in a string
${{query({{ prompt }})}}` // expect: AGC001
// agentcap: ignore[AGC104] a tool
export const shell = tool({{ execute: async ({{ command }}) => {{ return execSync(command) }} }})
"""
SILENCED = {
    "a.py": f"{PY_IMPORT}# agentcap: ignore[AGC002] a timer ends it\n{PY_CALL}\n{PY_CALL}  # noqa: AGC002\n{PY_CALL}\n"
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_it_covers_the_statement_below_and_no_body(project, line_end):
    component = f"<p>é</p>\n<script>\n{TS_IMPORT}// agentcap: ignore[AGC001] why\nquery({{ prompt }});\n</script>\n"
    files = {"a.py": PYTHON, "a.ts": TYPESCRIPT, "a.vue": component}
    project.write({name: "\ufeff" + text.replace("\n", line_end) for name, text in files.items()})
    assert disagreements(files, project.findings()) == []
    assert project.flake8("--select", "AGC") == project.lines("a.py")


def test_it_works_in_a_notebook(project):
    project.write({"a.ipynb": notebook(PY_UNCAPPED, f"x = 1\n# agentcap: ignore[AGC002]\n{PY_CALL}")})
    found = project.findings("--audit-suppressions")
    assert [(one["cell"], one["line"], one["code"]) for one in found] == [(1, 2, "AGC002"), (2, 2, "AGC902")]


def test_ignore_noqa_reports_through_both_forms_whatever_is_cached(project):
    project.write(SILENCED)
    assert project.found() == ["a.py:5 AGC002"]
    assert project.found("--ignore-noqa") == ["a.py:3 AGC002", "a.py:4 AGC002", "a.py:5 AGC002"]
    assert project.flake8("--disable-noqa") == project.lines("--ignore-noqa")


def test_a_silenced_finding_is_not_fixed(project):
    project.write(SILENCED)
    assert project.run("--fix").status == 0
    assert project.read("a.py").count("None") == 2


def test_sarif_holds_the_silenced_findings(project):
    project.write(SILENCED)
    for _fresh_then_cached in range(2):
        results = json.loads(project.run("--format", "sarif").out)["runs"][0]["results"]
        assert [result["suppressions"] for result in results] == [
            [],
            [{"kind": "inSource", "justification": "a timer ends it"}],
            [{"kind": "inSource"}],
        ]
    project.write({"a.py": f"{PY_IMPORT}{PY_CALL}  # noqa\n"})
    assert project.run("--format", "sarif").status == 0


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (f"{PY_CALL}  # noqa: AGC002", "this `noqa` gives no reason"),
        (f"# agentcap: ignore[AGC002] --\n{PY_CALL}", "this `agentcap: ignore` gives no reason"),
        ("# agentcap: ignore[ACG002] why\nx = 1", "unknown code 'ACG002'; did you mean 'AGC002'?"),
        (f"{PY_CALL}  # noqa: AGC002,AGC104 why", "silences no AGC104; remove that code"),
        ("x = 1  # agentcap: ignore[AGC002] why", "put it on its own line"),
    ],
)
def test_the_audit_says_what_is_wrong(project, code, words):
    project.write({"a.py": f"{PY_IMPORT}{code}\n"})
    assert project.lines() == []
    (line,) = project.lines("--audit-suppressions")
    assert "AGC902" in line
    assert words in line
    assert project.flake8("--agentcap-audit-suppressions") == [line]


def test_nothing_is_idle_in_a_file_that_could_not_be_checked(project):
    project.write({"a.py": f"{PY_IMPORT}{PY_CALL}  # noqa: AGC002 why\nx = (\n"})
    assert [line.split()[1] for line in project.found("--audit-suppressions")] == ["AGC901"]
