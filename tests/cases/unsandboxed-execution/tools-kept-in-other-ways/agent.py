import json
import os
import re
import shutil
import subprocess

from anthropic import Anthropic

client = Anthropic()


def in_a_tuple(line):  # expect: AGC104
    return os.popen(line).read()


def sweep(paths):  # expect: AGC103
    for path in paths:
        os.remove(path)


TABLE = {"tuple": (in_a_tuple, "Runs a line"), "sweep": (sweep, "Removes files")}


def by_table(notes):
    for _ in range(5):
        for block in client.messages.create(model="m", max_tokens=9, messages=notes).content:
            if block.type == "tool_use":
                function, _about = TABLE[block.name]
                notes.append(function(**block.input))


class Box:
    def tool_shell(self, line):  # expect: AGC104
        return subprocess.run(line, shell=True)

    def backup(self, line):
        return subprocess.run(line, shell=True)

    def run(self, notes):
        for _ in range(5):
            for block in client.messages.create(model="m", max_tokens=9, messages=notes).content:
                notes.append(getattr(self, f"tool_{block.name}")(**block.input))


class Kit:
    def wipe(self, folder):  # expect: AGC103
        shutil.rmtree(folder)


def by_attribute(notes):
    kit = Kit()
    for _ in range(5):
        order = json.loads(client.messages.create(model="m", max_tokens=9, messages=notes).content[0].text)
        notes.append(getattr(kit, order["action"])(**order["args"]))


def run_fenced(script):  # expect: AGC104
    return subprocess.run(["bash", "-c", script], capture_output=True).stdout


def by_text(notes):
    for _ in range(5):
        text = client.messages.create(model="m", max_tokens=9, messages=notes).content[0].text
        if found := re.search(r"```bash(.*?)```", text, re.S):
            notes.append(run_fenced(found[1]))


def the_users_own_line(notes):
    while (line := input("> ")) != "quit":
        if line.startswith("!"):
            os.system(line[1:])
        else:
            notes.append(client.messages.create(model="m", max_tokens=9, messages=[*notes, line]))
