"""Caps that come from a configuration file or from the environment."""

import json

import pytest
from support import PY_CALL, PY_IMPORT, TS_IMPORT

PY_HEAD = f"{PY_IMPORT}import json, os, tomllib, yaml\nfrom pathlib import Path\n"
TS_HEAD = f'{TS_IMPORT}import fs from "node:fs";\nimport path from "path";\nimport {{ fileURLToPath }} from "url";\n'
FILES = {
    "app/conf/a.json": '{"note": "x, \\"y\\": [", "list": [1, {}],\n "agent": {"turns": 7}}',
    "app/conf/a.yaml": "base: &base\n  turns: 7\nagent:\n  <<: *base\n",
    "app/conf/a.toml": "turns = 1\n[agent] # turns = 2\nturns = 7\n",
    "tsconfig.json": '{"compilerOptions": {"paths": {"conf/*": ["./app/conf/*"]}}}',
}


def python(load, turns="config['agent']['turns']"):
    return {"app/a.py": f"{PY_HEAD}{load}\n{PY_CALL.replace('None', turns)}\n"}


def typescript(load, turns="config.agent.turns"):
    return {"app/a.ts": f"{TS_HEAD}{load};\nquery({{ prompt, options: {{ maxTurns: {turns} }} }});\n"}


def loops(project, files):
    project.write(files)
    return json.loads(project.run("--list", "--format", "json").out)["loops"]


@pytest.mark.parametrize(
    "program",
    [
        python("with open('app/conf/a.json') as file:\n    config = json.load(file)"),
        python("config = json.loads(Path('conf', 'a.json').read_text())"),
        python("config = yaml.safe_load(open(os.path.join(os.path.dirname(__file__), 'conf/a.yaml')).read()) or {}"),
        python(
            "with (Path(__file__).resolve().parent / 'conf' / 'a.toml').open('rb') as f:\n config = tomllib.load(f)"
        ),
        python("config = yaml.safe_load((Path(__file__).parents[1] / 'app/conf/a.yaml').read_bytes())"),
        python("config = json.load(open(f'{Path(__file__).parent}/conf/a.json'))", "config['agent'].get('turns', 1)"),
        python("config = json.load(open(os.path.dirname(__file__) + '/conf/a.json'))", "config.get('other', 7)"),
        python("def load(name='a'):\n    return yaml.safe_load(open(f'conf/{name}.yaml'))\nconfig = load()"),
        typescript('import config from "./conf/a.json" with { type: "json" }'),
        typescript('import { agent } from "conf/a.json"', "agent.turns"),
        typescript('const config = require("./conf/a")'),
        typescript('const { default: config } = await import("./conf/a.json")'),
        typescript('const config = JSON.parse(fs.readFileSync(path.join(__dirname, "/conf/a.json")).toString())'),
        typescript('const config = JSON.parse(await fs.promises.readFile(new URL("conf/a.json", import.meta.url)))'),
        typescript(
            "const here = path.dirname(fileURLToPath(import.meta.url));\n"
            'const config = require("js-yaml").load(fs.readFileSync(`${here}/conf/a.yaml`, "utf8"))'
        ),
        typescript('const config = await Bun.file(path.resolve(process.cwd(), "app/conf/a.json")).json()'),
    ],
)
def test_a_file_whose_path_is_shown_gives_its_values(project, program):
    [loop] = loops(project, FILES | program)
    assert (loop["bound"], loop["limit"]) == ("capped", 7)


@pytest.mark.parametrize(
    ("name", "loader", "text", "line", "column"),
    [
        ("a.json", "json.load", '\ufeff{"turns": [1, "a"],\r\n"agent": {"é": {}, "turns": 5000}}', 2, 29),
        ("a.yaml", "yaml.safe_load", "turns: 1\r\nagent:\r\n  turns: 5_000  # note\r\n", 3, 10),
        ("a.toml", "tomllib.load", "turns = 1\n[agent] # turns = 2\nmax-turns = 3\n'turns' = 5000\n", 4, 11),
        ("a.toml", "tomllib.load", "a.turns = 1\nagent = { turns = 5000 }\n", 2, 19),
    ],
)
def test_the_trail_leads_into_the_file(project, name, loader, text, line, column):
    project.write({name: text} | python(f"config = {loader}(open('{name}'))"))
    [finding] = project.findings()
    assert (finding["code"], finding["path"]) == ("AGC004", "app/a.py")
    assert (name, line, column) in [(step["path"], step["line"], step["column"]) for step in finding["related"]]


@pytest.mark.parametrize(
    ("files", "load"),
    [
        ({}, "config = yaml.safe_load(open('a.yaml'))"),
        (dict.fromkeys(["a.yaml", "app/a.yaml"], "agent: {turns: 7}"), "config = yaml.safe_load(open('a.yaml'))"),
        ({"../a.yaml": "agent: {turns: 7}"}, "config = yaml.safe_load(open('../a.yaml'))"),
        ({"a.yaml": "agent: {turns: 7}"}, "config = yaml.safe_load(open(os.getenv('CONFIG', 'a.yaml')))"),
        ({"a.yaml": "agent: {turns: 7}"}, "while waiting():\n    config = yaml.safe_load(open('a.yaml'))"),
        ({"a.yaml": "agent:\n  turns: ${TURNS}"}, "config = yaml.safe_load(open('a.yaml'))"),
        ({"a.yaml": "agent:\n  turns: !env 7"}, "config = yaml.load(open('a.yaml'), Loader)"),
        ({"a.yaml": "agent: &a\n  turns: *a"}, "config = yaml.safe_load(open('a.yaml'))"),
        ({"a.yaml": "agent: {turns: 7}"}, "config = yaml.safe_load(open('a.yaml'))\nconfig.update(overrides())"),
    ],
    ids=range(9),
)
def test_what_the_file_does_not_settle_stays_unproven(project, files, load):
    assert [loop["bound"] for loop in loops(project, files | python(load))] == ["unproven"]


@pytest.mark.parametrize(
    ("loader", "text"),
    [("json.load", '{\n"agent": }'), ("yaml.safe_load", "a: 1\nb: ]"), ("tomllib.load", "a = 1\n[agent")],
)
def test_a_damaged_file_gives_a_warning(project, loader, text):
    project.write({"limits": text} | python(f"config = {loader}(open('limits'))"))
    for _ in range(2):
        status, _, err = project.run()
        assert (status, "limits: cannot be read, so the values in it are not used" in err) == (0, True)


def test_the_cache_notices_the_file(project):
    project.write(python("config = yaml.safe_load(open('dist/a.yaml'))"))
    assert project.found() == []
    for turns, expected in [("null", ["app/a.py:5 AGC002"]), ("7", []), ("5000", ["app/a.py:5 AGC004"])]:
        project.write({"dist/a.yaml": f"agent: {{turns: {turns}}}"})
        assert project.found() == expected


def test_a_fix_leaves_the_value_to_its_file(project):
    files = {"a.yaml": "agent: {turns: null}"} | python("config = yaml.safe_load(open('a.yaml'))")
    project.write(files)
    _, out, err = project.run("--fix")
    assert "change it in `a.yaml`" in out + err
    assert {name: project.read(name) for name in files} == files


CREW = """from crewai import Agent
from crewai.project import CrewBase, agent

@CrewBase
class Desk:
    {}

    @agent
    def writer(self):
        return Agent(config=self.agents_config["writer"]{})
"""


@pytest.mark.parametrize(
    ("attribute", "arguments", "options", "expected"),
    [
        ("pass", "", "", [("default", 25)]),
        ("agents_config: dict", "", "max_iter: 7", [("capped", 7)]),
        ("agents_config = 'other.yaml'", "", "", [("capped", 3)]),
        ("agents_config = chosen()", "", "", [("unproven", None)]),
        ("pass", ", max_iter=4", "max_iter: 5000", [("capped", 4)]),
        ("pass", "", "max_iter: 5000", [("none", 5000)]),
        ("pass", "", "reasoning: true", [("default", 25), ("none", None)]),
        ("pass", ", reasoning=True", "max_reasoning_attempts: 2", [("default", 25), ("capped", 2)]),
        ("pass", ", reasoning=False", "reasoning: true", [("default", 25)]),
    ],
)
def test_the_agents_of_a_crew(project, attribute, arguments, options, expected):
    files = {
        "desk/crew.py": CREW.format(attribute, arguments),
        "desk/config/agents.yaml": f"writer:\n  role: >\n    {{topic}} writer\n  {options}\n",
        "desk/other.yaml": "writer: {max_iter: 3}",
    }
    assert sorted((loop["bound"], loop["limit"]) for loop in loops(project, files)) == sorted(expected)


def test_an_adk_agent_in_a_file(project):
    code = "from google.adk.agents import config_agent_utils\nconfig_agent_utils.from_config('root.yaml')\n"
    [loop] = loops(project, {"a.py": code, "root.yaml": "agent_class: LoopAgent\nname: a\nmax_iterations: 7\n"})
    assert (loop["path"], loop["bound"], loop["limit"]) == ("a.py", "capped", 7)


def test_a_hand_written_loop_takes_its_limit_from_a_file(project):
    code = (
        "import json, openai\nconfig = json.load(open('conf/a.json'))\n"
        "for _ in range(config['agent']['turns']):\n"
        "    if not openai.OpenAI().chat.completions.create(messages=m).choices[0].message.tool_calls:\n"
        "        break\n"
    )
    [loop] = loops(project, FILES | {"app/a.py": code})
    assert (loop["bound"], loop["limit"]) == ("capped", 7)


@pytest.mark.parametrize(
    "program",
    [
        python("", "int(os.getenv('TURNS', '20'))"),
        python("", "int(os.environ.get('TURNS') or 20)"),
        python("turns = os.getenv('TURNS')", "int(turns) if turns else 20"),
        python("from pydantic_settings import BaseSettings\nclass S(BaseSettings):\n    turns: int = 20", "S().turns"),
        typescript("", "Number(process.env.TURNS ?? 20)"),
        typescript("", 'parseInt(process.env.TURNS || "20", 10)'),
        typescript("", "Number(import.meta.env.TURNS) || 20"),
    ],
)
def test_the_list_shows_the_fallback_of_an_environment_variable(project, program):
    [loop] = loops(project, program)
    assert (loop["bound"], loop["limit"]) == ("unproven", None)
    assert loop["detail"] == "it comes from the environment, and is 20 where that is unset"
