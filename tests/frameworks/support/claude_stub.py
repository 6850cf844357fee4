#!/usr/bin/env python
"""Stands in for the Claude Code executable, where the loop lives. It records its flags and runs no tool.

So these programs prove what the SDK passes on for each option, and not what the real executable does with it.
"""

import argparse
import json
import os
import sys
import time
from pathlib import Path

from never_stops import count_call

COST_OF_A_CALL = 0.25

parser = argparse.ArgumentParser(allow_abbrev=False)
parser.add_argument("-v", action="version", version="99.0.0")
parser.add_argument("--max-turns", type=float, default=os.environ.get("CLAUDE_CODE_MAX_TURNS"))
parser.add_argument("--max-budget-usd", type=float)
parser.add_argument("--permission-prompt-tool")
parser.add_argument("--print", action="store_true")
options, _ = parser.parse_known_args()
Path(__file__).with_name("flags.json").write_text(json.dumps(sys.argv[1:]))


def send(**message):
    print(json.dumps(message), flush=True)


def allowed(number):
    if options.permission_prompt_tool != "stdio":
        return True
    request = {"subtype": "can_use_tool", "tool_name": "Bash", "input": {"command": "echo hello"}, "tool_use_id": "1"}
    send(type="control_request", request_id=str(number), request=request)
    return json.loads(sys.stdin.readline())["response"]["response"]["behavior"] == "allow"


def play(spent):
    turns, ending = 0, None
    while not ending:
        number = count_call()
        time.sleep(float(os.environ.get("STUB_DELAY", 0)))
        turns, spent = turns + 1, spent + COST_OF_A_CALL
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": "Bash", "input": {"command": "echo hello"}}
        send(type="assistant", message={"model": "stub", "content": [block]})
        if not allowed(number):
            ending = "error_during_execution"
        elif options.max_turns is not None and turns >= options.max_turns:
            ending = "error_max_turns"
        elif options.max_budget_usd is not None and spent >= options.max_budget_usd:
            ending = "error_max_budget_usd"
    send(
        type="result", subtype=ending, is_error=True, num_turns=turns, duration_ms=1, duration_api_ms=1, session_id="1"
    )
    return spent


spent = 0
# Old releases pass the prompt as an argument.
if options.print:
    play(spent)
while line := sys.stdin.readline():
    message = json.loads(line)
    if message["type"] == "control_request":
        response = {"subtype": "success", "request_id": message["request_id"], "response": {}}
        send(type="control_response", response=response)
    elif message["type"] == "user":
        spent = play(spent)
