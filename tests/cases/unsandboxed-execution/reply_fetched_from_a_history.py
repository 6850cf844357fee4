import json
import subprocess

from openai import OpenAI


class Chat:
    def __init__(self):
        self.history = []

    def think(self):
        self.history.append(OpenAI().chat.completions.create(model="m", messages=self.history).choices[0].message)

    def last(self):
        return self.history[-1].content

    def greeting(self):
        return "echo hello"


def probe(command):  # expect: AGC104
    subprocess.run(command, shell=True)


def greet(command):
    subprocess.run(command, shell=True)


def main():
    chat = Chat()
    for _ in range(5):
        chat.think()
        probe(json.loads(chat.last())["command"])
        greet(chat.greeting())
