import json
import subprocess

from openai import OpenAI


def execute(command, auto_confirm=False):
    if not auto_confirm and input("Run it?") != "y":
        return
    subprocess.run(command, shell=True)


def asks_by_default(command):
    execute(command)


def bare(command):
    subprocess.run(command, shell=True)


def turn(messages):
    for call in OpenAI().chat.completions.create(model="m", messages=messages).choices[0].message.tool_calls:
        {"shell": asks_by_default}[call.function.name](**json.loads(call.function.arguments))


def handle(call, auto_confirm, screen):
    if auto_confirm:
        {"bare": bare}[call.function.name](**json.loads(call.function.arguments))
    else:
        screen.show(call)


def web_turn(messages, session, screen):
    for call in OpenAI().chat.completions.create(model="m", messages=messages).choices[0].message.tool_calls:
        handle(call, session["auto_confirm"], screen)
