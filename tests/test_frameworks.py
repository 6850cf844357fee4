"""What a framework's description gives besides findings by default, which `cases/` covers."""

import json

import pytest

FAKE_RUN = """
from langchain.agents import create_agent
from langchain_core.language_models import FakeListChatModel
from shop import tools

create_agent(FakeListChatModel(responses=[]), tools).invoke({})
"""
PI_RUN = """
import { Agent } from "@earendil-works/pi-agent-core";
export async function go(initialState, signal, isUrgent) {
  const agent = new Agent({ initialState });
  %s
  await agent.prompt("Go.");
  %s
}
"""


def bounds(project):
    loops = json.loads(project.run("--list", "--format", "json").out)["loops"]
    return [(loop["bound"], loop["limit"]) for loop in loops]


@pytest.mark.parametrize(
    ("files", "sdk"),
    [
        ({"a.py": "from letta_client import Letta\n", "b.py": "import letta_client.types\n"}, "letta_client"),
        ({"a.py": "from livekit import agents\n"}, "livekit.agents"),
        (
            {"a.ts": 'import "@inngest/agent-kit";\n', "b.js": 'require("@inngest/agent-kit/x");\n'},
            "@inngest/agent-kit",
        ),
    ],
)
def test_an_undescribed_sdk_gets_one_warning_on_every_scan(project, files, sdk):
    project.write(files)
    for _ in range(2):
        run = project.run()
        assert (run.status, run.out) == (0, "no uncapped agent loops found\n")
        assert run.err.count(f"`{sdk}` is imported") == 1


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "# import letta\nname = 'letta'\n"},
        {"a.py": "from swarm import fly\n", "swarm.py": "fly = 1\n"},
        {
            "a.py": "import letta\n",
            "agentcap.toml": 'extend-catalog = ["letta.toml"]\n',
            "letta.toml": 'name = "letta"\nlanguage = "python"\nmodules = ["letta"]\n',
        },
    ],
    ids=["only named", "the project's own module", "described by the user"],
)
def test_no_warning_for_what_is_no_undescribed_sdk(project, files):
    project.write(files)
    run = project.run()
    assert run.status == 0
    assert "is imported" not in run.err


def test_a_run_on_a_fake_model_is_listed_and_no_setting_reports_it(project):
    project.write({"test_shop.py": FAKE_RUN})
    assert project.findings("--strict", "--require", "turns") == []
    assert bounds(project) == [("unproven", None)]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "a.ts",
            'import { query } from "@anthropic-ai/claude-agent-sdk";\n'
            'query({ prompt: "Go.", options: { maxTurns: 5, allowedTools: ["Bash"] } });\n'
            'query({ prompt: "Go.", options: { maxTurns: 5, allowedTools: ["Bash(git status)"] } });\n'
            'query({ prompt: "Go.", options: { maxTurns: 5, allowedTools: ["Bash"], sandbox: { enabled: true } } });\n',
        ),
        (
            "a.py",
            "from claude_agent_sdk import ClaudeAgentOptions, query\n"
            'query(prompt="Go.", options=ClaudeAgentOptions(max_turns=5, allowed_tools=["Read", "Bash"]))\n',
        ),
        (
            "a.mjs",
            'import { createAgentSession } from "@earendil-works/pi-coding-agent";\n'
            "await createAgentSession({});\n"
            'await createAgentSession({ tools: ["read"] });\n',
        ),
    ],
)
def test_only_strict_reports_a_pre_approved_shell(project, name, source):
    project.write({name: source})
    assert project.findings() == []
    assert [finding["line"] for finding in project.findings("--strict", "--select", "AGC104")] == [2]


@pytest.mark.parametrize(
    ("before", "after", "bound"),
    [
        ("setTimeout(() => agent.abort(), 5000);", "", ("capped", 5000)),
        ("", "setTimeout(() => agent.abort(), 5000);", ("unproven", None)),
        ("if (isUrgent) setTimeout(() => agent.abort(), 5000);", "", ("unproven", None)),
        ('signal.addEventListener("abort", () => agent.abort());', "", ("unproven", None)),
        ("setTimeout(() => console.log(agent), 5000);", "", ("none", None)),
    ],
)
def test_a_stop_method_is_a_proof_only_behind_a_timer_that_always_runs(project, before, after, bound):
    project.write({"a.js": PI_RUN % (before, after)})
    assert bounds(project) == [bound]


def test_the_timer_of_a_stop_method_is_a_cap_in_seconds(project):
    project.write({"a.js": PI_RUN % ("setTimeout(() => agent.abort(), 60_000);", "")})
    assert project.findings("--require", "seconds") == []
    assert [finding["code"] for finding in project.findings("--max-seconds", "30")] == ["AGC004"]
