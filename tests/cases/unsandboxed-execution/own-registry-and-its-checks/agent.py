import json
import subprocess

from openai import OpenAI

KIT = {}
ASKED = {"asked"}
BLOCKED = ["rm -rf"]


def tool(name, parameters):
    def register(function):
        KIT[name] = {"fn": function, "parameters": parameters}
        return function

    return register


def needs_confirmation(tool_name):
    return tool_name in ASKED


def is_dangerous_command(line):
    return any(word in line for word in BLOCKED)


def is_allowed_command(line):
    return line in {"date", "uptime"}


@tool("asked", {})
def asked(line):
    return subprocess.run(line, shell=True)


@tool("warned", {})
def warned(line):  # expect: AGC104
    if is_dangerous_command(line):
        print("careful")
    return subprocess.run(line, shell=True)


@tool("denied", {})
def denied(line):  # expect: AGC104
    if is_dangerous_command(line):
        return "refused"
    return subprocess.run(line, shell=True)


@tool("asked_if_listed", {})
def asked_if_listed(line):  # expect: AGC104
    if "rm " in line and input("Sure? ") != "y":
        return "refused"
    return subprocess.run(line, shell=True)


@tool("allowed", {})
def allowed(line):
    if not is_allowed_command(line):
        return "refused"
    return subprocess.run(line, shell=True)


@tool("half_checked", {})
def half_checked(program, rest):  # expect: AGC104
    if program not in ("ls", "cat"):
        return "refused"
    return subprocess.run(f"{program} {rest}", shell=True)


def start(words):
    return subprocess.run(words)


@tool("history", {})
def history(path):
    return start(["git", "log", "--", path])


@tool("anything", {})
def anything(line, as_root=False):  # expect: AGC104
    prefix = ["sudo"] if as_root else []
    return subprocess.run(prefix + line.split())


class Session:
    def __init__(self):
        self.process = subprocess.Popen(["bash"], stdin=subprocess.PIPE, text=True)

    def send(self, line):
        self.process.stdin.write(line + "\n")


SESSION = Session()


@tool("session", {})
def session(line):  # expect: AGC104
    SESSION.send(line)


def never_offered(line):
    return subprocess.run(line, shell=True)


def chat(notes):
    while (said := input("> ")) != "quit":
        notes.append(said)
        reply = OpenAI().chat.completions.create(model="m", messages=notes).choices[0].message
        for call in reply.tool_calls:
            if needs_confirmation(call.function.name) and input("Allow? ") != "y":
                continue
            notes.append(KIT[call.function.name]["fn"](**json.loads(call.function.arguments)))
