"""Generated JavaScript loops are run in Node against a model that never stops: `capped` holds, and `none` runs on."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parents[1]))
from loop_programs import HARD_STOP, PROGRAMS_IN_A_FILE, REPLIES, SCRIPTS, disagreement, programs_in, verdicts

RUNNER = Path(__file__).parent / "support" / "run-loops.mjs"


def most_calls_of(programs):
    job = {"programs": programs, "replies": REPLIES, "scripts": SCRIPTS, "hardStop": HARD_STOP}
    done = subprocess.run(["node", RUNNER], input=json.dumps(job), capture_output=True, text=True, check=True)
    return json.loads(done.stdout)


@pytest.mark.parametrize("file", range(int(os.environ.get("AGENTCAP_LOOP_PROGRAMS", "500")) // PROGRAMS_IN_A_FILE))
def test_verdicts_agree_with_runs(tmp_path, monkeypatch, file):
    monkeypatch.chdir(tmp_path)
    programs = programs_in(file, "javascript")
    listed = verdicts(programs, "javascript", tmp_path)
    runs = zip(programs, listed, most_calls_of(programs), strict=True)
    wrong = [(why, one.text) for one, loops, most in runs if (why := disagreement(loops, most))]
    assert [text for why, text in wrong if not why.startswith("it has no bound, but stops")] == []
    assert len(wrong) <= 2, wrong
    if wrong:
        pytest.xfail("a known gap: about one program in a hundred is called endless although it stops")
