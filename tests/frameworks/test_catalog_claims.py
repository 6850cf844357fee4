"""For each program: the framework does what the header says, agentcap agrees, and its fix ends the loop."""

import json
import shutil
import subprocess

import pytest
from proof_environments import find_command
from proof_programs import DEFAULT_HARD_STOP


def agentcap(path, *options):
    command = [find_command("agentcap"), *options, "--format", "json", path.name]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode in (0, 1), done.stderr
    assert done.stdout, done.stderr
    return done.stdout


def test_outcome(program, run_of):
    run = run_of(program)
    assert run.ran_on == (program.outcome == "runs-on"), str(run)
    if run.ran_on:
        return
    assert run.status is not None, str(run)
    if program.error:
        assert run.status != 0, str(run)
        assert program.error in run.stderr, str(run)
    else:
        assert run.status == 0, str(run)
    if program.calls is not None:
        assert run.calls == program.calls, str(run)
    elif program.outcome != "refused":
        assert run.calls > 0, str(run)


def test_verdict(program, run_of):
    findings = json.loads(agentcap(program.path))["findings"]
    assert sorted((finding["line"], finding["code"]) for finding in findings) == list(program.findings), findings
    if program.outcome == "refused":
        return
    loops = json.loads(agentcap(program.path, "--list"))["loops"]
    assert loops, "agentcap saw no loop, so its silence proves nothing"
    agrees = any(loop["verdict"] == "uncapped" for loop in loops) == run_of(program).ran_on
    if program.known_gap:
        assert not agrees, "the gap is closed: remove `known-gap:` from the program"
        pytest.xfail(program.known_gap)
    assert agrees, loops


def test_fix(fixable_program, environment, tmp_path):
    program = fixable_program
    folder = shutil.copytree(program.path.parent, tmp_path / program.environment)
    copy = folder / program.path.name
    agentcap(copy, "--fix")
    if copy.read_bytes() == program.path.read_bytes():
        pytest.skip("agentcap has no fix for this finding")
    hard_stop = max(program.hard_stop, DEFAULT_HARD_STOP)
    run = environment(program.environment).run(copy, hard_stop=hard_stop, timeout=program.timeout)
    report = f"{run}\n{copy.read_text(encoding='utf-8')}"
    assert not run.ran_on, report
    assert run.status is not None, report
    # Frameworks differ on whether reaching a cap raises, so the exit status cannot show a broken fix. No loop does.
    assert run.calls > 1, report
