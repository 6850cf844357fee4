import json
import shutil
import subprocess

from openai import OpenAI


def bash(command):  # expect: AGC104
    return subprocess.getoutput(command)


def wipe(folder):  # expect: AGC103
    shutil.rmtree(folder)


def deploy(target):
    return subprocess.getoutput(f"deploy {target}")


FUNCTIONS = {"bash": bash, "wipe": wipe}


def run(messages):
    for _ in range(10):
        message = OpenAI().chat.completions.create(model="gpt-4o", messages=messages).choices[0].message
        for call in message.tool_calls or []:
            function = FUNCTIONS[call.function.name]
            messages.append(function(**json.loads(call.function.arguments)))
