import asyncio
import os
import re
import shutil
import sqlite3
import subprocess
from pathlib import Path

import pandas
from claude_agent_sdk import tool as claude_tool
from crewai.tools import BaseTool
from google import genai
from google.genai import types
from langchain_core.tools import Tool, tool

PAGES = {}


@tool
def safe_sum(expression: str):
    allowed = set("0123456789+-*/(). ")
    if not all(character in allowed for character in expression):
        return "refused"
    return eval(expression)


@tool
def filtered_sum(expression: str):
    return eval(re.sub(r"[^0-9+\-*/(). ]", "", expression))


@tool
def looped_check(expression: str):
    for character in expression:
        if character not in "0123456789+-*/":
            raise ValueError(character)
    return eval(expression)


@tool
def frame_sum(expression: str):
    return pandas.DataFrame().eval(expression)


@tool
def git(arguments: str):
    return subprocess.run(["git", *arguments.split()], capture_output=True).stdout


@tool
def git_in_steps(branch: str):
    command = ["git", "checkout"]
    command.append(branch)
    return subprocess.run(command).returncode


@tool
def tests_in(folder: str):
    return subprocess.run("pytest -q", shell=True, cwd=folder).returncode


@tool
def saves_a_report(report: str):
    Path("report.md").write_text(report)
    return subprocess.run(["python", "render.py"]).returncode


@tool
async def spawned(command: str):  # expect: AGC104
    await asyncio.create_subprocess_shell(command)


@claude_tool("run", "Run a command", {"command": str})
async def from_a_record(arguments):  # expect: AGC104
    os.system(arguments["command"])


class Wiper(BaseTool):
    name: str = "wipe"

    def _run(self, folder: str):  # expect: AGC103
        shutil.rmtree(folder)


calculator = Tool(name="calculator", func=lambda text: eval(text), description="Sums")  # expect: AGC104


@tool
def forgets(keys: list[str]):
    for key in keys:
        PAGES.pop(key)


@tool
def converts(files: list[str]):
    for name in files:
        scratch = f"{name}.tmp"
        subprocess.run(["convert", name, scratch])
        os.remove(scratch)


@tool
def replaces_a_note(note_id: int, body: str):
    with sqlite3.connect("notes.db") as db:
        db.execute("DELETE FROM notes WHERE id = ?", (note_id,))
        db.execute("INSERT INTO notes VALUES (?, ?)", (note_id, body))


@tool
def filters(city: str):
    statement = "SELECT * FROM hotels WHERE 1 = 1"
    statement += f" AND city = '{city}'"
    return sqlite3.connect("hotels.db").execute(statement).fetchall()


@tool
def clones(url: str):
    target = Path("/tmp") / url.rpartition("/")[2]
    if target.exists():
        shutil.rmtree(target)
    subprocess.run(["git", "clone", url, target])


def runs(command: str):  # expect: AGC104
    return subprocess.getoutput(command)


genai.Client().models.generate_content(model="gemini", contents="Go", config=types.GenerateContentConfig(tools=[runs]))
