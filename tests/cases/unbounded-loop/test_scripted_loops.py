from unittest.mock import MagicMock

from langchain_core.language_models import GenericFakeChatModel
from openai import OpenAI


class Solver:
    def __init__(self, client):
        self.client = client

    def step(self, messages):
        return self.client.chat.completions.create(model="m", messages=messages).choices[0].message


def test_a_mock():
    client = MagicMock()
    while True:
        if not client.chat.completions.create(model="m", messages=[]).choices[0].message.tool_calls:
            break


def test_a_fake_of_the_framework():
    model = GenericFakeChatModel(messages=iter(["done"]))
    while model.invoke("go").tool_calls:
        pass


def test_an_agent_that_is_handed_a_mock():
    solver = Solver(client=MagicMock())
    while solver.step([]).tool_calls:
        pass


def test_a_real_model():
    solver = Solver(client=OpenAI())
    while solver.step([]).tool_calls:  # expect: AGC006
        pass
