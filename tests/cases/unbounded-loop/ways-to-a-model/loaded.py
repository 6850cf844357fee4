"""The provider is a module that is imported by a computed name."""

import importlib


def provider(name):
    module = importlib.import_module(f".{name}", "providers")
    return getattr(module, "complete")


def solve(name, messages):
    while True:  # expect: AGC006
        reply = provider(name)(messages)
        if not reply.tool_calls:
            return reply
        messages.append(reply)
