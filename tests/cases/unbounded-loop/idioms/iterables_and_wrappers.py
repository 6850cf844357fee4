"""Each function's name starts with the bound of its cycle."""

import asyncio, functools, sys, time, os, itertools, threading, json
from dataclasses import dataclass, field
from collections import Counter, deque
from enum import Enum, auto
from typing import Protocol
from openai import OpenAI

client = OpenAI()

def ask(messages):
    return client.chat.completions.create(model="m", messages=messages).choices[0].message

def unproven_optional_count(m, args):
    n = 0
    while True:
        if args.limited:
            n += 1
            if n > 10:
                raise RuntimeError
        if not ask(m).tool_calls:
            return

def unproven_optional_hooks(m, hooks):
    n = 0
    while True:
        for hook in hooks:
            n += 1
            if n > 10:
                raise RuntimeError
        if not ask(m).tool_calls:
            return

class Countdown:
    def __init__(self, n):
        self.n = n
    def __iter__(self):
        return self
    def __next__(self):
        if self.n <= 0:
            raise StopIteration
        self.n -= 1
    def __call__(self):
        self.n -= 1
        return self.n > 0

def capped_callable(m):
    more = Countdown(5)
    while more():
        if not ask(m).tool_calls:
            return

def unproven_next_own(m):
    left = Countdown(5)
    while True:
        next(left)
        if not ask(m).tool_calls:
            return

def endless_enumerate_count(m):
    for n, _ in enumerate(itertools.repeat(None)):  # expect: AGC006
        if not ask(m).tool_calls:
            return

def turns(limit=None):
    return itertools.count() if limit is None else range(limit)

def endless_helper_count(m):
    for n in turns():  # expect: AGC006
        if not ask(m).tool_calls:
            return

def endless_count_in_variable(m):
    steps = itertools.count(1)
    for n in steps:  # expect: AGC006
        if not ask(m).tool_calls:
            return

def endless_conditional_count(m, limit=None):
    for n in itertools.count() if limit is None else range(limit):  # expect: AGC006
        if not ask(m).tool_calls:
            return
endless_conditional_count([])

class Phase(Enum):
    THINK = auto()
    ACT = auto()
    DONE = auto()

def endless_state_machine(m):
    phase = Phase.THINK
    while phase is not Phase.DONE:  # expect: AGC006
        match phase:
            case Phase.THINK:
                reply = ask(m)
                phase = Phase.ACT if reply.tool_calls else Phase.DONE
            case Phase.ACT:
                m.append(reply)
                phase = Phase.THINK

def capped_state_machine(m):
    phase, n = Phase.THINK, 0
    while phase is not Phase.DONE:
        match phase:
            case Phase.THINK:
                reply = ask(m)
                phase = Phase.ACT if reply.tool_calls else Phase.DONE
            case Phase.ACT:
                n += 1
                phase = Phase.THINK if n < 10 else Phase.DONE

def capped_while_else(m):
    n = 0
    while True:
        for call in ask(m).tool_calls:
            if call.name == "done":
                break
        else:
            n += 1
            if n < 10:
                continue
        break

def endless_for_else(m):
    while True:  # expect: AGC006
        for call in ask(m).tool_calls:
            if call.name == "done":
                break
        else:
            continue
        break

class Exit:
    def __init__(self):
        self.n = 0
    def __enter__(self):
        return self
    def __exit__(self, *a):
        return True

def unproven_swallowing_manager(m):
    n = 0
    while True:
        with Exit():
            n += 1
            if n > 10:
                raise RuntimeError
        if not ask(m).tool_calls:
            return

from contextlib import contextmanager
@contextmanager
def logged():
    try:
        yield
    except Exception as error:
        print(error)

def unproven_swallowing_generator(m):
    n = 0
    while True:
        with logged():
            n += 1
            if n > 10:
                raise RuntimeError
        if not ask(m).tool_calls:
            return

def safely(f):
    def wrapper(*a):
        try:
            return f(*a)
        except Exception:
            return None
    return wrapper

class Budget:
    entries = 0
    @safely
    def check(self):
        self.entries += 1
        if self.entries > 10:
            raise RuntimeError

def unproven_swallowing_decorator(m):
    budget = Budget()
    while True:
        budget.check()
        if not ask(m).tool_calls:
            return

def unproven_conditional_count(m, limit):
    for n in itertools.count() if limit is None else range(limit):
        if not ask(m).tool_calls:
            return

def capped_conditional_count(m, limit=None):
    for n in itertools.count() if limit is None else range(limit):
        if not ask(m).tool_calls:
            return
capped_conditional_count([], 10)

def capped_count_in_variable(m):
    steps = itertools.count(1)
    for n in steps:
        if not ask(m).tool_calls or n >= 10:
            return

def capped_enumerated_cycle(m, speakers):
    for n, speaker in enumerate(itertools.cycle(speakers)):
        if not ask(m).tool_calls or n >= 10:
            return

def unproven_if_statement(m, limit):
    steps = range(limit)
    if limit < 0:
        steps = itertools.count()
    for n in steps:
        if not ask(m).tool_calls:
            return
