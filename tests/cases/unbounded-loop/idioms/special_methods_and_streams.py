"""Each function's name starts with the bound of its cycle. Its count or its wait is not written in the loop."""

import asyncio, functools, sys, time, select, queue, json
from dataclasses import dataclass, field
from enum import Enum
from openai import OpenAI
from rich.console import Console

client = OpenAI()

def ask(messages):
    return client.chat.completions.create(model="m", messages=messages).choices[0].message

def unproven_slice_by_the_model(todo):
    while todo:
        done = len(ask(todo).tool_calls)
        todo = todo[done:]

def capped_slice_by_one(todo):
    while todo:
        ask(todo)
        todo = todo[1:]

def capped_slice_by_batch(todo, size=10):
    while todo:
        ask(todo[:size])
        todo = todo[size:]

def unproven_slice_by_zero(todo):
    step = 0
    while todo:
        ask(todo)
        todo = todo[step:]

def unproven_del_slice(todo):
    while todo:
        done = len(ask(todo).tool_calls)
        del todo[:done]

def unproven_readline_at_end(m):
    while True:
        line = sys.stdin.readline()
        m.append(ask(m + [line]))

def capped_readline_tested(m):
    while True:
        line = sys.stdin.readline()
        if not line:
            break
        m.append(ask(m + [line]))

def capped_readline_walrus(m):
    while line := sys.stdin.readline():
        m.append(ask(m + [line]))

def capped_readline_stripped(m):
    while True:
        line = sys.stdin.readline().strip()
        if line == "":
            continue
        m.append(ask(m + [line]))

@functools.cache
def allowed(name):
    return input(f"run {name}?") == "y"

def unproven_cached_question(m):
    while True:
        if not allowed("loop"):
            return
        if not ask(m).tool_calls:
            return

class Odd:
    def __init__(self):
        self._n = 0
    @property
    def laps(self):
        return self._n
    @laps.setter
    def laps(self, value):
        self._n = min(value, 3)

def unproven_odd_setter(m):
    odd = Odd()
    while odd.laps < 10:
        odd.laps += 1
        if not ask(m).tool_calls:
            return

class Plain:
    def __init__(self):
        self._n = 0
    @property
    def n(self):
        return self._n
    @n.setter
    def n(self, value):
        self._n = value

def capped_plain_setter(m):
    one = Plain()
    while one.n < 10:
        one.n += 1
        if not ask(m).tool_calls:
            return

class Guard:
    def __init__(self):
        self.entries = 0
    def __enter__(self):
        self.entries += 1
        if self.entries > 10:
            raise RuntimeError("limit")
    def __exit__(self, *a):
        return False

def capped_in_enter(m):
    guard = Guard()
    while True:
        with guard:
            if not ask(m).tool_calls:
                return

class Budget:
    def __init__(self):
        self.left = 10
    def __bool__(self):
        return self.left > 0
    def spend(self):
        self.left -= 1

def capped_in_bool(m):
    budget = Budget()
    while budget:
        budget.spend()
        if not ask(m).tool_calls:
            return

class Turns:
    def __init__(self):
        self.items = []
    def __len__(self):
        return len(self.items)
    def add(self, x):
        self.items.append(x)

def capped_in_len(m):
    turns = Turns()
    while len(turns) < 10:
        reply = ask(m)
        turns.add(reply)
        if not reply.tool_calls:
            return

from contextlib import contextmanager
class Meter:
    def __init__(self):
        self.steps = 0
    @contextmanager
    def step(self):
        self.steps += 1
        if self.steps > 10:
            raise RuntimeError
        yield

def capped_in_contextmanager(m):
    meter = Meter()
    while True:
        with meter.step():
            if not ask(m).tool_calls:
                return

def capped_console(m, console: Console):
    while True:
        m.append(console.input("You"))
        ask(m)

async def capped_stream_reader(reader: asyncio.StreamReader):
    while True:
        line = await reader.readline()
        if not line:
            return
        ask([line])

@dataclass
class Ctx:
    max_steps: int
    step: int = 0
    status: str = "running"
    def is_done(self):
        return self.status != "running"
    def mark_failed(self, reason):
        self.status = "failed"
    def mark_success(self):
        self.status = "success"

def capped_status(context: Ctx):
    while not context.is_done():
        context.step += 1
        reply = ask([])
        if not reply.tool_calls:
            context.mark_success()
        elif context.step >= context.max_steps:
            context.mark_failed("max")

def capped_closures(m):
    n = 0
    def tick():
        nonlocal n
        n += 1
        if n > 10:
            raise RuntimeError
    hooks = [tick]
    while True:
        for hook in hooks:
            hook()
        if not ask(m).tool_calls:
            return
