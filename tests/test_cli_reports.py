import json
import re
import sys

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

from flake8_agentcap.cli import progress
from flake8_agentcap.cli.documents import Documents
from flake8_agentcap.cli.reports import github, mermaid, sarif
from flake8_agentcap.rules import RULES
from flake8_agentcap.settings import CODES
from flake8_agentcap.verdict import Finding, GraphPicture, PictureEdge, PictureNode, Place, Verdict

FAR_VALUE = {
    "limits.py": "TURNS = None\n",
    "a.py": f"{PY_IMPORT}from limits import TURNS\n{PY_CALL.replace('None', 'TURNS')}\n",
}


def sarif_run(project):
    (run,) = json.loads(project.run("--format", "sarif").out)["runs"]
    return run


def test_sarif_places_and_describes_a_finding(project):
    project.write({"é [1]:/a#.ts": TS_UNCAPPED})
    run = sarif_run(project)
    (result,) = run["results"]
    location = result["locations"][0]["physicalLocation"]
    assert location["artifactLocation"]["uri"] == "%C3%A9%20%5B1%5D%3A/a%23.ts"
    assert location["region"] == {"startLine": 2, "startColumn": 1, "endColumn": 6}
    rules = run["tool"]["driver"]["rules"]
    assert rules[result["ruleIndex"]]["id"] == result["ruleId"] == "AGC001"
    assert rules[result["ruleIndex"]]["help"]["markdown"] == RULES["AGC001"].text
    tags = {rule["id"]: set(rule["properties"]["tags"]) for rule in rules}
    assert tags["AGC001"] >= {"CWE-770", "OWASP LLM10:2025"}
    assert tags["AGC104"] >= {"OWASP LLM06:2025"}
    assert [code for code in CODES if not tags[code]] == ["AGC901", "AGC902"]


def test_sarif_carries_the_trail(project):
    project.write(FAR_VALUE)
    related = sarif_run(project)["results"][0]["relatedLocations"]
    assert "limits.py" in [step["physicalLocation"]["artifactLocation"]["uri"] for step in related]


def test_fingerprints_tell_twins_apart_and_survive_moved_lines(project):
    def fingerprints():
        from_sarif = [result["partialFingerprints"]["agentcap/v1"] for result in sarif_run(project)["results"]]
        assert from_sarif == [issue["fingerprint"] for issue in json.loads(project.run("--format", "gitlab").out)]
        return from_sarif

    project.write({"a.py": f"{PY_UNCAPPED}{PY_CALL}\n"})
    before = fingerprints()
    project.write({"a.py": f"\n\n{PY_UNCAPPED}\n{PY_CALL}\n"})
    assert fingerprints() == before
    assert len(set(before)) == 2


def test_text_is_escaped_for_each_system(project):
    findings = [Finding(Place(str(project.root / "a,b:\n.py"), 1, 2), "AGC001", "{0} [a](b) 5%\n::x", "", Verdict.SAFE)]
    assert github.render(findings, Documents()) == (
        "::warning file=a%2Cb%3A%0A.py,line=1,col=2,endColumn=3,title=agentcap (AGC001)"
        "::a,b:\\n.py:1:2: AGC001 {0} [a](b) 5%25%0A::x\n"
    )
    (result,) = json.loads(sarif.render(findings, Documents()))["runs"][0]["results"]
    assert result["message"]["text"] == "{{0}} \\[a\\](b) 5%\n::x"


def test_annotations_point_into_a_notebook_from_the_root_of_the_checkout(project, monkeypatch):
    stored = notebook("# Title", PY_IMPORT, f"x = 1\n{PY_CALL}\ny = 2")
    project.write({"sub/n.ipynb": stored})
    monkeypatch.setenv("CI_PROJECT_DIR", str(project.root))
    monkeypatch.chdir("sub")
    (issue,) = json.loads(project.run("--format", "gitlab").out)
    assert set(issue) == {"description", "check_name", "fingerprint", "severity", "location"}
    assert issue["location"]["path"] == "sub/n.ipynb"
    assert PY_CALL in stored.splitlines()[issue["location"]["lines"]["begin"] - 1]
    assert issue["description"].startswith("AGC002 cell 3, line 2: ")


@pytest.mark.parametrize(("name", "empty"), [("github", ""), ("gitlab", "[]\n")])
def test_a_clean_report_is_still_valid(project, name, empty):
    assert project.run("--format", name)[:2] == (0, empty)


def test_the_inventory_lists_safe_loops_too(project):
    default = f"{PY_IMPORT}Runner.run_sync(agent, task)\n"
    project.write({"a.py": PY_SAFE.replace("10", "3"), "b.py": default, "c.ts": TS_UNCAPPED, "d.ts": TS_UNPROVEN})
    status, out, _ = project.run("--list", "--format", "json")
    assert status == 0
    assert [[loop[key] for key in ("bound", "verdict", "limit", "origin")] for loop in json.loads(out)["loops"]][
        :2
    ] == [
        ["capped", "safe", 3, "written"],
        ["default", "safe", 10, "default"],
    ]
    header, *rows = project.run("--list").out.splitlines()
    assert [row[header.index("BOUND") :].split()[0] for row in rows] == ["capped", "default", "none", "unproven"]


def test_an_incomplete_inventory_fails(project):
    project.write({"a.py": PY_BROKEN})
    status, _, err = project.run("--list")
    assert (status, "AGC901" in err) == (1, True)


def test_show_source_underlines_the_call_and_shows_the_fix(project):
    project.write({"a.ts": f'{TS_IMPORT}\tf("日本", query({{ prompt }}));\n'})
    lines = project.run("--show-source").out.splitlines()
    assert lines[2:4] == ['      2 |     f("日本", query({ prompt }));', "        |               ^^^^^"]
    assert '      2 +     f("日本", query({ prompt, options: { maxTurns: 50 } }));' in lines


def test_show_source_follows_the_trail_and_cuts_long_lines(project):
    project.write({**FAR_VALUE, "b.js": f"{TS_IMPORT}{'f();' * 500}query({{ prompt }});{'g();' * 500}"})
    lines = project.run("--show-source").out.splitlines()
    assert "      1 | TURNS = None" in lines
    code, marks = next(lines[index + 1 : index + 3] for index, line in enumerate(lines) if line.startswith("b.js"))
    assert len(code) < 200
    assert code[marks.index("^") :].startswith("query(")


def test_colour_is_for_terminals_and_can_be_refused(project, monkeypatch):
    project.write({"a.ts": TS_UNCAPPED})
    plain = project.run("--show-source").out
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    coloured = project.run("--show-source").out
    assert coloured != plain == re.sub(r"\x1b\[[\d;]*m", "", coloured)
    monkeypatch.setenv("NO_COLOR", "1")
    assert project.run("--show-source").out == plain


def test_progress_is_for_terminals_and_is_wiped(project, monkeypatch):
    project.write({"a.ts": TS_UNCAPPED})
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    assert "\r" not in project.run("--no-cache").err
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    shown, _, after = project.run("--no-cache").err.rpartition("\x1b[2K")  # "erase this line"
    assert "1/1" in shown
    assert after.startswith("Checked")


def test_statistics_put_the_commonest_code_first(project):
    project.write({"a.ts": TS_UNCAPPED, "a.py": f"{PY_UNCAPPED}{PY_CALL}\n"})
    assert project.run("--statistics").err.startswith("    2  AGC002  removed-cap\n    1  AGC001  missing-cap\n")


@pytest.mark.parametrize("code", CODES)
def test_every_rule_is_explained(project, code):
    status, out, _ = project.run("--explain", code.lower())
    assert (status, RULES[code].text.strip() in out) == (0, True)
    assert project.run("--explain", RULES[code].name).out == out


def picture(nodes, edges=()):
    return GraphPicture(Place("/a.py", 1, 1), tuple(nodes), tuple(edges))


def test_mermaid_marks_cycles_guards_and_destruction():
    nodes = [PictureNode("go", terminal=True), PictureNode("ask", guard="pause"), PictureNode("wipe", destructive=True)]
    edges = [PictureEdge("go", "ask"), PictureEdge("wipe", "wipe", conditional=True, unguarded=True)]
    assert {line.strip() for line in mermaid.render([picture(nodes, edges)]).splitlines()} >= {
        'g1n0(["go"])',
        'g1n1["ask<br/>guard: pause"]',
        'g1n2{{"wipe<br/>destructive"}}',
        'g1n2 -.->|"unguarded"| g1n2',
        "class g1n2 unguarded",
        "linkStyle 1 stroke:#d1242f,stroke-width:3px",
    }


@pytest.mark.parametrize("name", ["end", '"] --> x["', "<img src=x>", "`**a**`", "__start__", "#35;", "%%{init}%%"])
def test_a_node_name_stays_text(name):
    _, line = mermaid.render([picture([PictureNode(name)])]).splitlines()
    label = re.fullmatch(r'    g1n0\["((?:[a-z0-9 ]|#\d+;)*)"\]', line)[1]
    assert re.sub(r"#(\d+);", lambda found: chr(int(found[1])), label) == name


def test_icons_formulas_and_line_breaks_in_a_name_are_split():
    drawn = mermaid.render([picture([PictureNode(r"fa:fa-x $$ \n")])])
    assert '"fa#58;#8288;fa#45;x #36;#8288;#36; #92;#8288;n"' in drawn


def test_graph_draws_the_graph_in_a_file(project):
    graph = (
        "from langgraph.graph import START, StateGraph\n"
        "from langchain_openai import ChatOpenAI\n"
        "def spin(state):\n    return {'answer': ChatOpenAI().invoke(state['answer'])}\n"
        "builder = StateGraph(dict)\n"
        'builder.add_node("spin", spin)\n'
        'builder.add_edge(START, "spin")\n'
        'builder.add_edge("spin", "spin")\n'
        "builder.compile().invoke({})\n"
    )
    project.write({"graph.py": graph, "none.py": PY_SAFE, "broken.py": graph + "("})
    status, out, _ = project.run("--graph", "graph.py")
    assert (status, out.splitlines()[0]) == (0, "flowchart TD")
    assert '(["start"])' in out
    assert re.search(r'(g1n\d) -->\|"unguarded"\| \1', out)
    assert project.run("--graph", "none.py") == (0, "", "none.py builds no graph\n")
    assert "broken.py:" in project.error("--graph", "broken.py")
