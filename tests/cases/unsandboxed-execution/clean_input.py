import re
import subprocess

from langchain_core.tools import tool

ALLOWED = set("0123456789+-*/(). ")


@tool
def refuses_others(expression: str):
    if not set(expression) <= ALLOWED:
        return "no"
    return eval(expression)


@tool
def refuses_what_is_left(expression: str):
    if set(expression) - ALLOWED:
        return "no"
    return eval(expression)


@tool
def drops_others(expression: str):
    return eval("".join(c for c in expression if c in ALLOWED))


@tool
def drops_a_few(expression: str):  # expect: AGC104
    return eval("".join(c for c in expression if c not in ";\n"))


@tool
def limits_the_length(expression: str):  # expect: AGC104
    if not len(expression) <= 80:
        return "no"
    return eval(expression)


@tool
def strips_in_place(expression: str):
    expression = re.sub(r"[^0-9+\-*/().]", "", expression)
    return eval(expression)


@tool
def strips_too_late(expression: str):  # expect: AGC104
    result = eval(expression)
    expression = re.sub(r"[^0-9+\-*/().]", "", expression)
    return f"{expression} = {result}"


@tool
def strips_at_times(expression: str):  # expect: AGC104
    if len(expression) > 80:
        expression = re.sub(r"[^0-9+\-*/().]", "", expression)
    return eval(expression)


@tool
def picks_a_command(name: str):
    return subprocess.run(team.by_name.get(name), shell=True)


def start(request):
    return subprocess.run(request.get("command"), cwd=request["folder"], shell=True)


@tool
def status(folder: str):
    return start({"command": "git status", "folder": folder})


@tool
def anything(command: str):  # expect: AGC104
    return start({"command": command, "folder": "."})


def worker_arguments(task):
    return ["uv", "run", "worker.py", task]


def words_of(line):
    words = line.split()
    return words


@tool
def starts_a_worker(task: str):
    return subprocess.run(worker_arguments(task))


@tool
def starts_any_program(line: str):  # expect: AGC104
    return subprocess.run(words_of(line))
