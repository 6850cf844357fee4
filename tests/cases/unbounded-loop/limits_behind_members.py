import time

from openai import OpenAI


def ask(messages):
    return OpenAI().chat.completions.create(model="m", messages=messages).choices[0].message


class Budget:
    def __init__(self):
        self.used, self.started = 0, time.monotonic()

    def elapsed(self):
        return time.monotonic() - self.started

    def remaining(self):
        return 5 - self.used

    def check(self):
        if self.elapsed() > 60:
            raise TimeoutError

    @property
    def exhausted(self):
        return self.used >= 5


def by_a_check_of_the_time(messages):
    budget = Budget()
    while ask(messages).tool_calls:
        budget.check()


def by_a_method_in_a_comparison(messages):
    budget = Budget()
    while budget.remaining() > 0 and ask(messages).tool_calls:
        budget.used += 1


def by_a_property(messages):
    budget = Budget()
    while not budget.exhausted and ask(messages).tool_calls:
        budget.used += 1


def by_a_property_whose_count_stands_still(messages):
    budget = Budget()
    while not budget.exhausted and ask(messages).tool_calls:  # expect: AGC006
        pass
