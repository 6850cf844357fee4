"""Generated loops are run against a model that never stops: `capped` holds, and `none` does run on.

`AGENTCAP_LOOP_PROGRAMS` sets how many are tried.
"""

import itertools
import json
import os
from contextlib import suppress
from types import SimpleNamespace

import pytest
from loop_programs import HARD_STOP, PROGRAMS_IN_A_FILE, REPLIES, SCRIPTS, disagreement, programs_in, verdicts

from flake8_agentcap.verdict import Bound

MESSAGES = [SimpleNamespace(tool_calls=["call"] * calls or None, content=text) for calls, text in REPLIES]
RESPONSES = [SimpleNamespace(choices=[SimpleNamespace(message=message)]) for message in MESSAGES]


class Stopped(BaseException):
    pass


def calls_made(code, number, script):
    replies, calls, laps = itertools.cycle(script), 0, 0

    def start_iteration():
        nonlocal laps
        laps += 1
        if calls >= HARD_STOP or laps > 4 * HARD_STOP:
            raise Stopped

    def create(**_):
        nonlocal calls
        calls += 1
        return RESPONSES[next(replies)]

    client = SimpleNamespace(chat=SimpleNamespace(completions=SimpleNamespace(create=create)))
    names = {"client": client, "print": start_iteration, "json": json, "itertools": itertools}
    exec(code, names)
    with suppress(Stopped, ValueError):
        names[f"main{number}"]()
    return calls


def most_calls(one):
    code, most = compile(one.text, "<loop>", "exec"), 0
    for script in SCRIPTS:
        if (most := max(most, calls_made(code, one.number, script))) >= HARD_STOP:
            break
    return most


@pytest.mark.parametrize("file", range(int(os.environ.get("AGENTCAP_LOOP_PROGRAMS", "150")) // PROGRAMS_IN_A_FILE))
def test_verdicts_agree_with_runs(project, file):
    programs = programs_in(file, "python")
    listed = verdicts(programs, "python", project.root)
    for one, loops in zip(programs, listed, strict=True):
        assert not disagreement(loops, most_calls(one)), one.text
    assert sum(loop.bound is Bound.UNPROVEN for loops in listed for loop in loops) < PROGRAMS_IN_A_FILE / 2
