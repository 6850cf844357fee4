import subprocess

import ollama


def shell(command):  # expect: AGC104
    return subprocess.run(command, shell=True)


TOOLS = {"shell": shell}


def answer(messages):
    for call in ollama.chat(model="m", messages=messages)["message"]["tool_calls"]:
        tool = TOOLS.get(call["function"]["name"], None)
        tool(**call["function"]["arguments"])
