import ast
import os
import shlex
import subprocess
import sys

from e2b_code_interpreter import Sandbox
from langchain_core.tools import tool

ALLOWED = {"ls", "pwd"}
COMMANDS = {"test": "pytest -q", "lint": "ruff check"}


def shell(line):
    return subprocess.run(line, shell=True, capture_output=True).stdout


@tool
def through_a_helper(command: str):  # expect: AGC104
    return shell(command)


@tool
def spliced(host: str):  # expect: AGC104
    return os.popen("ping -c 1 " + host).read()


@tool
def quoted(host: str):
    return shell(f"ping -c 1 {shlex.quote(host)}")


@tool
def as_an_argument(host: str):
    return subprocess.run(["ping", "-c", "1", host]).returncode


@tool
def split(command: str):  # expect: AGC104
    return subprocess.check_output(shlex.split(command))


@tool
def interpreter(code: str):  # expect: AGC104
    return subprocess.run([sys.executable, "-c", code]).stdout


@tool
def saved(code: str):  # expect: AGC104
    with open("job.py", "w") as file:
        file.write(code)
    return subprocess.run(["python", "job.py"]).stdout


@tool
def calculator(expression: str):  # expect: AGC104
    return eval(expression, {"__builtins__": {}})


@tool
def literal(expression: str):
    return ast.literal_eval(expression)


@tool
def chosen(name: str):
    return shell(COMMANDS[name])


@tool
def allowed_only(command: str):
    if command not in ALLOWED:
        return "refused"
    return shell(command)


@tool
def refuses_a_few(command: str):  # expect: AGC104
    if any(word in command for word in ("sudo", "shutdown")):
        return "refused"
    return shell(command)


@tool
def counted(lines: int):
    return shell(f"tail -n {lines} app.log")


@tool
def in_a_container(command: str):
    return subprocess.run(["docker", "run", "--rm", "alpine", "sh", "-c", command]).stdout


@tool
def in_a_sandbox(code: str):
    return Sandbox().run_code(code)


@tool
def both(folder: str):  # expect: AGC103 expect: AGC104
    os.system(f"rm -rf {folder}")
