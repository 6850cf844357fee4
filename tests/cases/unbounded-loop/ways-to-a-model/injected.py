"""The model comes from a container, or is known only by a library's base class."""

from injector import Injector
from llama_index.core.llms import LLM

from chosen import HostedModel


def from_a_container(messages):
    service: HostedModel = Injector().get(HostedModel)
    while service.call(messages).stop_reason == "tool_use":  # expect: AGC006
        messages.append("go on")


def by_a_base_class(thinker: LLM, text):
    while "DONE" not in text:  # expect: AGC006
        text = thinker.complete(text).text
