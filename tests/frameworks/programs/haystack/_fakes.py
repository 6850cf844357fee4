"""A Haystack chat generator that talks to the loopback mock."""

from haystack.components.generators.chat import OpenAIChatGenerator
from haystack.utils import Secret

from never_stops import serve


def generator(arguments=None):
    return OpenAIChatGenerator(api_key=Secret.from_token("unused"), api_base_url=serve(arguments=arguments))
