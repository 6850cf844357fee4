import json
import subprocess

from openai import OpenAI


def validate_command(command, config):
    if config.is_read_only and command not in ("ls", "pwd"):
        return "That command is not allowed."
    return None


def bash(command, config=None):  # expect: AGC104
    if error := validate_command(command, config):
        return error
    return subprocess.run(command, shell=True)


def turn(messages):
    for call in OpenAI().chat.completions.create(model="m", messages=messages).choices[0].message.tool_calls:
        {"bash": bash}[call.function.name](**json.loads(call.function.arguments))
