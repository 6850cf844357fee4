"""Each function's name starts with the bound of its cycle. A generator and its reader take turns."""

from contextlib import aclosing
from itertools import islice
from openai import OpenAI
client = OpenAI()
def ask(m):
    return client.chat.completions.create(model="m", messages=m).choices[0].message

class Agent:
    def __init__(self):
        self.steps = 0
    def step(self, m):
        self.steps += 1
        if self.steps > 9:
            yield {"type": "limit"}
        reply = ask(m)
        yield {"type": "tools" if reply.tool_calls else "done"}
    def relay(self, m):
        yield from self.step(m)
    def copy(self, m):
        for event in self.step(m):
            yield event
    def opened(self, m):
        return self.step(m)

    def capped_by_an_event(self, m):
        while True:
            for event in self.step(m):
                if event["type"] in ("limit", "done"):
                    return
    def capped_through_yield_from(self, m):
        while True:
            for event in self.relay(m):
                if event["type"] in ("limit", "done"):
                    return
    def capped_through_a_copy(self, m):
        while True:
            for event in self.copy(m):
                if event["type"] in ("limit", "done"):
                    return
    def capped_through_a_variable(self, m):
        while True:
            events = self.opened(m)
            for event in events:
                if event["type"] in ("limit", "done"):
                    return
    def endless_as_only_the_inner_loop_is_left(self, m):
        while True:  # expect: AGC006
            for event in self.relay(m):
                if event["type"] == "done":
                    return
                if event["type"] == "limit":
                    print("over the limit")

class Closing:
    def __init__(self):
        self.left = 5
    async def step(self, m):
        try:
            yield ask(m)
        finally:
            self.left -= 1
    async def capped_by_a_count_in_finally(self, m):
        while self.left > 0:
            async with aclosing(self.step(m)) as replies:
                async for reply in replies:
                    if not reply.tool_calls:
                        return
                    break

def guarded(m):
    try:
        yield ask(m)
    except Exception:
        print("failed")
def capped_as_the_generator_cannot_catch_its_readers_error(m):
    turns = 0
    while True:
        turns += 1
        if turns > 20:
            for _ in guarded(m):
                raise RuntimeError("too many turns")
            return
        if not ask(m).tool_calls:
            return

def endless_between_answers(m):
    while True:  # expect: AGC006
        reply = ask(m)
        if reply.tool_calls:
            continue
        yield reply.content
        if "DONE" in reply.content:
            return
def read_three_answers(m):
    answers = 0
    for _ in endless_between_answers(m):
        answers += 1
        if answers >= 3:
            return

def unproven_between_sliced_answers(m):
    while True:
        reply = ask(m)
        if not reply.tool_calls:
            yield reply.content
def three_answers(m):
    return list(islice(unproven_between_sliced_answers(m), 3))

def capped_by_the_reader_of_its_warning(m):
    turns = 0
    while ask(m).tool_calls:
        turns += 1
        yield "limit" if turns > 9 else "turn"
def read_until_warned(m):
    for kind in capped_by_the_reader_of_its_warning(m):
        if kind == "limit":
            break

def endless_with_its_first_count(m, turns):
    while turns < 9:  # expect: AGC006
        if not ask(m).tool_calls:
            return
        yield "turn"
def count_a_copy(m):
    turns = 0
    for kind in endless_with_its_first_count(m, turns):
        turns += 1
        if kind == "stop":
            return

class Restarted:
    def __init__(self):
        self.turns = 0
    def unproven_as_its_reader_resets_it(self, m):
        while self.turns < 9:
            self.turns += 1
            yield ask(m)
    def read(self, m):
        for reply in self.unproven_as_its_reader_resets_it(m):
            if reply.tool_calls:
                self.turns = 0
