"""The model comes from a container, or is known only by a library's base class."""

from contextvars import ContextVar

from injector import Injector
from llama_index.core.llms import LLM

from chosen import HostedModel

SESSION = ContextVar("session")


def from_a_container(messages):
    service: HostedModel = Injector().get(HostedModel)
    while service.call(messages).stop_reason == "tool_use":  # expect: AGC006
        messages.append("go on")


def by_a_base_class(thinker: LLM, text):
    while "DONE" not in text:  # expect: AGC006
        text = thinker.complete(text).text


class Desk:
    def __init__(self, injector: Injector, kind):
        self.service: HostedModel = injector.get(kind)

    def work(self, messages):
        while self.service.call(messages).stop_reason == "tool_use":  # expect: AGC006
            messages.append("go on")


class Advisor:
    def consult_the_model(self, messages):
        return HostedModel().call(messages)


def from_the_running_task(messages):
    while SESSION.get().advisor.consult_the_model(messages).stop_reason == "tool_use":  # expect: AGC006
        messages.append("go on")
