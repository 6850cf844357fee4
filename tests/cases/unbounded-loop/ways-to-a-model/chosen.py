from anthropic import Anthropic


class HostedModel:
    def call(self, messages):
        return Anthropic().messages.create(model="m", max_tokens=99, messages=messages)


CURRENT: HostedModel


def choose():
    global CURRENT
    CURRENT = HostedModel()
