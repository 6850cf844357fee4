"""A CAMEL model that talks to the loopback mock, and a tool."""

import time

from camel.models import OpenAICompatibleModel
from camel.utils import BaseTokenCounter

from never_stops import serve


class Uncounted(BaseTokenCounter):
    """The usual counter downloads its vocabulary."""

    def count_tokens_from_messages(self, messages):
        return 1

    def encode(self, text):
        return [0]

    def decode(self, token_ids):
        return ""


def model(**reply):
    return OpenAICompatibleModel("mock", api_key="unused", url=serve(**reply), token_counter=Uncounted())


def search(term: str) -> str:
    """Search the archive.

    Args:
        term (str): What to look for.
    """
    time.sleep(0.015)
    return "Nothing found."
