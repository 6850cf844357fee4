import json
import subprocess

from openai import OpenAI


def shell(command):
    return subprocess.run(command, shell=True)


TOOLS = {"shell": shell}


def turn(messages, settings):
    for call in OpenAI().chat.completions.create(model="m", messages=messages).choices[0].message.tool_calls:
        if settings.safety == "full":
            if input("Run it?") == "y":
                TOOLS[call.function.name](**json.loads(call.function.arguments))
        else:
            TOOLS[call.function.name](**json.loads(call.function.arguments))
