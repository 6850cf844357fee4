"""Each function's name starts with the bound of its cycle. Waits that may not wait, clocks, and lists that run out."""

import asyncio
import os
import socket
import subprocess
import threading
import time

from openai import OpenAI

client = OpenAI()


def ask(model="m"):
    return client.chat.completions.create(model=model, messages=[]).choices[0].message


def unproven_rounded_step():
    n = 0
    while n < 10:
        n = round(n + 0.4)
        if not ask().tool_calls: break


def unproven_step_cut_to_an_integer():
    n = 0
    while n < 10:
        n = int(n + 0.5)
        if not ask().tool_calls: break


def endless_step_of_zero():
    n = 0
    while n < 10:  # expect: AGC006
        n += 1 // 2
        if not ask().tool_calls: break


def unproven_deadline_of_another_clock():
    deadline = time.time() + 60
    while time.monotonic() < deadline:
        if not ask().tool_calls: break


def unproven_start_of_another_clock():
    start = time.time()
    while time.monotonic() - start < 60:
        if not ask().tool_calls: break


def capped_one_clock():
    start = time.monotonic()
    while time.monotonic() - start < 60:
        if not ask().tool_calls: break


def unproven_lazy_question():
    while True:
        answers = map(input, ["go on?"])
        if not ask().tool_calls: break


async def endless_dropped_wait():
    q = asyncio.Queue()
    while True:  # expect: AGC006
        q.get()
        if not ask().tool_calls: break


async def unproven_kept_wait():
    q = asyncio.Queue()
    while True:
        item = q.get()
        print(item)
        if not ask().tool_calls: break


async def endless_dropped_question():
    while True:  # expect: AGC006
        asyncio.to_thread(input, "?")
        if not ask().tool_calls: break


async def capped_awaited_queue(q: asyncio.Queue):
    while True:
        await q.get()
        if not ask().tool_calls: break


async def capped_queue_in_wait_for(q: asyncio.Queue):
    while True:
        await asyncio.wait_for(q.get(), 10)
        if not ask().tool_calls: break


def capped_pop_that_raises():
    models = ["a", "b"]
    while True:
        m = models.pop(0)
        if not ask(m).tool_calls: break


def capped_pop_with_a_handler():
    models = ["a", "b"]
    while True:
        try:
            m = models.pop(0)
        except IndexError:
            break
        if not ask(m).tool_calls: break


def unproven_equal_to_a_text():
    n = 0
    limit = os.environ.get("N", "10")
    while n != limit:
        n += 1
        if not ask().tool_calls: break


def unproven_equal_to_a_parameter(limit=-1):
    n = 0
    while n != limit:
        n += 1
        if not ask().tool_calls: break


def unproven_closed_socket():
    s = socket.socket()
    while True:
        data = s.recv(100)
        if not ask().tool_calls: break


def capped_tested_socket():
    s = socket.socket()
    while True:
        data = s.recv(100)
        if not data: break
        ask()


def unproven_models_not_yet_tried(models):
    tried = []
    while left := [model for model in models if model not in tried]:
        tried.append(left[0])
        if ask(left[0]).content:
            return


def unproven_watchdog():
    threading.Timer(60, os._exit, [1]).start()
    while ask().tool_calls:
        pass


def unproven_retry_of_a_command_that_hangs():
    while True:
        try:
            return subprocess.run(ask().content, timeout=5)  # expect: AGC104
        except subprocess.TimeoutExpired:
            continue


def capped_timer():
    stop = threading.Event()
    threading.Timer(60, stop.set).start()
    while not stop.is_set() and ask().tool_calls:
        pass


def unproven_timer_on_one_branch(seconds=None):
    stop = threading.Event()
    if seconds:
        threading.Timer(seconds, stop.set).start()
    while not stop.is_set() and ask().tool_calls:
        pass


class Budget:
    def __init__(self):
        self.used = 0

    async def is_spent(self):
        self.used += 1
        return self.used > 5


async def unproven_check_in_a_task():
    budget = Budget()
    while ask().tool_calls:
        task = asyncio.create_task(budget.is_spent())
        if await task:
            break
