"""`--list-tools`."""

import json
import subprocess

import pytest
from support import COMMAND

TOOLS = """
import shutil, subprocess
from typing import Annotated
import requests
from agents import function_tool
from company.policy import decide
from pydantic import Field

@function_tool
def open_shell(line: str):
    return subprocess.run(line, shell=True)

@function_tool(needs_approval=True)
def asked(line: str):
    return subprocess.run(line, shell=True)

@function_tool
def boxed(line: str):
    return subprocess.run(["docker", "run", "--rm", "alpine", "sh", "-c", line])

@function_tool
def few(ids: Annotated[list[str], Field(max_length=3)]):
    for one in ids:
        requests.delete(f"https://example.com/{one}")

@function_tool
def decided_elsewhere(line: str):
    if decide(line):
        return subprocess.run(line, shell=True)

@function_tool
def both(line: str, folder: str):
    shutil.rmtree(folder)
    return eval(line)

@function_tool
def harmless(name: str):
    return name.upper()
"""
SERVERS = {
    "server.py": """
import os
from mcp.server.fastmcp import FastMCP
server = FastMCP("ops")
@server.tool()
def shell(line: str):
    return os.system(line)
""",
    "server.ts": """
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { execSync } from "node:child_process";
const server = new McpServer({ name: "ops", version: "1" });
server.registerTool("shell", { description: "Run" }, async ({ line }) => execSync(line));
""",
}


def agentcap(folder, *arguments):
    return subprocess.run([*COMMAND, "--no-cache", *arguments], cwd=folder, capture_output=True, text=True, check=False)


def listed(folder):
    report = json.loads(agentcap(folder, "--list-tools", "--format", "json").stdout)
    assert report["version"] == 1
    return {tool["name"]: (tool["powers"], tool["guard"]) for tool in report["tools"]}


def test_each_dangerous_tool_is_listed_with_its_guard(tmp_path):
    (tmp_path / "tools.py").write_text(TOOLS)
    assert listed(tmp_path) == {
        "open_shell": (["shell"], "none"),
        "asked": (["shell"], "approval"),
        "boxed": (["shell"], "sandbox"),
        "few": (["delete"], "limit"),
        "decided_elsewhere": (["shell"], "unproven"),
        "both": (["code", "delete"], "none"),
    }


@pytest.mark.parametrize("name", SERVERS)
def test_a_servers_tool_is_listed_but_not_reported(tmp_path, name):
    (tmp_path / name).write_text(SERVERS[name])
    assert listed(tmp_path) == {"shell": (["shell"], "none")}
    assert agentcap(tmp_path).returncode == 0


def test_it_comes_as_a_table_and_for_a_spreadsheet(tmp_path):
    (tmp_path / "a.py").write_text(SERVERS["server.py"].replace("server.tool()", "server.tool(name='=1+1')"))
    table = agentcap(tmp_path, "--list-tools")
    assert table.stdout.split()[:5] == ["LOCATION", "FRAMEWORK", "TOOL", "POWERS", "GUARD"]
    assert (table.returncode, table.stderr) == (0, "Checked 1 file: 1 dangerous tool.\n")
    assert ",mcp,'=1+1,shell,none," in agentcap(tmp_path, "--list-tools", "--format", "csv").stdout


def test_it_is_not_combined_with_the_other_list(tmp_path):
    done = agentcap(tmp_path, "--list-tools", "--list")
    assert (done.returncode, done.stderr) == (2, "agentcap: error: --list-tools cannot be combined with --list\n")
