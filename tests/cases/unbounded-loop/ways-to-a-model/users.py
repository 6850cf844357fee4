"""The model is a global that a function sets, a field that only a subclass fills, or an unknown with its name."""

import chosen


def by_a_global(messages):
    while chosen.CURRENT.call(messages).stop_reason == "tool_use":  # expect: AGC006
        messages.append("go on")


class Base:
    def __init__(self):
        self.backend = None

    def solve(self, messages):
        while self.backend.call(messages).stop_reason == "tool_use":  # expect: AGC006
            messages.append("go on")


class Hosted(Base):
    def __init__(self):
        super().__init__()
        self.backend = chosen.HostedModel()


def by_its_name(model, messages):
    while model.call(messages).stop_reason == "tool_use":  # expect: AGC006
        messages.append("go on")


def by_another_name(phone, numbers):
    while phone.call(numbers).is_busy:
        numbers.append("again")
