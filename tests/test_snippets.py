"""`--pattern`: one word for each snippet."""

import pytest

VERDICTS = [
    ("javascript", "query({ prompt })", "uncapped"),
    ("javascript", 'claude.query({ prompt: "hi" })', "uncapped"),
    ("javascript", "query({ prompt, options: { maxTurns: 5 } })", "safe"),
    ("javascript", "query({ prompt, options: { maxBudgetUsd: 5 } })", "safe"),
    ("javascript", "query({ prompt, options: { abortController } })", "safe"),
    ("javascript", "generateText({ model, tools, prompt })", "safe"),
    ("javascript", "streamText({ model, tools })", "safe"),
    ("javascript", 'db.query("SELECT 1")', "invalid"),
    ("javascript", "const x = 1", "invalid"),
    ("javascript", "", "invalid"),
    ("python", "AgentExecutor(agent=a, max_iterations=None)", "uncapped"),
    ("python", "Runner.run(agent, x, max_turns=None)", "uncapped"),
    ("python", 'Agent(role="analyst", goal="g", max_iter=None)', "uncapped"),
    ("python", "AgentExecutor(agent=a, tools=t)", "safe"),
    ("python", "Runner.run(agent, x, max_turns=10)", "safe"),
    ("python", "Crew(agents=a, tasks=t)", "safe"),
    ("python", "session.query(User).all()", "invalid"),
    # A name that the snippet does not define may hold a cap.
    ("js", "query({ prompt, options })", "safe"),
    ("py", "Runner.run(agent, x, max_turns=limit)", "safe"),
    # Snippets as people paste them.
    ("ts", "for await (const m of query({ prompt } as Request)) console.log(m)", "uncapped"),
    ("typescript", "const options: Options = { maxTurns: 0 };\r\nquery({ prompt, options });", "uncapped"),
    ("js", "query({ prompt, options: { maxTurns: 5 } }); query({ prompt })", "uncapped"),
    ("js", "query({ prompt /* options: { maxTurns: 5 } */ })", "uncapped"),
    ("js", "return query({ prompt })", "uncapped"),
    ("js", 'import { query } from "./db"; query({ prompt })', "invalid"),
    ("js", "query({ prompt", "invalid"),
    ("py", "result = await Runner.run(agent, x, max_turns=None)", "uncapped"),
    ("py", "    result = Runner.run_sync(agent, x, max_turns=None)\n    print(result)", "uncapped"),
    ("py", "query(prompt=p, options=ClaudeAgentOptions(max_turns=0))", "uncapped"),
    ("py", "# Runner.run(agent, x, max_turns=None)", "invalid"),
    ("py", "Runner.run(agent, x,", "invalid"),
]


@pytest.mark.parametrize(("language", "code", "verdict"), VERDICTS)
def test_verdict(project, language, code, verdict):
    status, out, err = project.run("--lang", language, "--pattern", code)
    assert (out, status) == (f"{verdict}\n", int(verdict == "uncapped"))
    assert err or verdict == "safe"


@pytest.mark.parametrize("option", ["signal", "stopWhen"])
def test_an_option_that_claude_ignores_is_no_cap_unless_trusted(project, option):
    snippet = ("-l", "js", "-p", f"query({{ prompt, options: {{ {option}: stop }} }})")
    ignored = project.run(*snippet)
    assert ignored.out == "uncapped\n"
    assert "AGC003" in ignored.err
    assert project.run(*snippet, "--trust-cap", option).out == "safe\n"


def test_the_working_directory_does_not_colour_a_verdict(project):
    project.write({"agents.py": "class Runner: ...\n"})
    code = "from agents import Runner\nRunner.run(agent, x, max_turns=None)"
    assert project.run("-l", "py", "-p", code).out == "uncapped\n"
