import asyncio
import itertools
import json
import time

import anthropic
import openai

client = openai.OpenAI()
MAX_TURNS = 20


def ask(messages):
    return client.chat.completions.create(model="gpt-4o", messages=messages)


def running_cost(messages, budget):
    spent = 0.0
    while True:
        reply = ask(messages)
        spent += reply.usage.total_tokens * 1e-6
        if spent > budget or not reply.choices[0].message.tool_calls:
            return reply


def cost_only_printed(messages):
    spent = 0.0
    while True:  # expect: AGC006
        reply = ask(messages)
        spent += reply.usage.total_tokens * 1e-6
        if spent > 5:
            print("this is getting expensive")
        if not reply.choices[0].message.tool_calls:
            return reply


def growing_history(messages):
    while len(messages) < 60:
        message = ask(messages).choices[0].message
        messages.append(message)
        if not message.tool_calls:
            break


def trimmed_history(messages):
    while True:  # expect: AGC006
        if len(messages) > 60:
            messages = messages[-20:]
        message = ask(messages).choices[0].message
        messages.append(message)
        if not message.tool_calls:
            break


def counts_down(messages):
    remaining = 10
    while remaining:
        remaining -= 1
        if ask(messages).choices[0].finish_reason == "stop":
            break


def counts_the_wrong_way(messages):
    turns = 0
    while turns < 10:  # expect: AGC006
        turns -= 1
        if ask(messages).choices[0].finish_reason == "stop":
            break


def reset_on_every_lap(messages):
    while True:  # expect: AGC006
        turns = 0
        turns += 1
        if turns > 10 or ask(messages).choices[0].finish_reason == "stop":
            break


def limit_or_more_tools(messages):
    turns, more = 0, True
    while more or turns < 10:  # expect: AGC006
        turns += 1
        more = bool(ask(messages).choices[0].message.tool_calls)


def through_a_flag(messages):
    done, turns = False, 0
    while not done:
        turns += 1
        if turns >= MAX_TURNS:
            done = True
        if not ask(messages).choices[0].message.tool_calls:
            done = True


def flag_from_the_model(messages, verbose):
    running = True
    while running:  # expect: AGC006
        message = ask(messages).choices[0].message
        if verbose:
            print(message)
        if message.tool_calls:
            messages.append(message)
        else:
            running = False


def optional_limit(messages, max_turns=None):
    turns = 0
    while max_turns is None or turns < max_turns:
        turns += 1
        if not ask(messages).choices[0].message.tool_calls:
            break


def elapsed(messages):
    started = time.time()
    while True:
        took = time.time() - started
        if took > 120:
            raise TimeoutError
        if not ask(messages).choices[0].message.tool_calls:
            break


def skipped_by_a_handler(messages):
    turns = 0
    while turns < 10:  # expect: AGC006
        try:
            plan = json.loads(ask(messages).choices[0].message.content)
            turns += 1
        except json.JSONDecodeError:
            continue
        if plan["done"]:
            break


def counted_in_finally(messages):
    turns = 0
    while turns < 10:
        try:
            if json.loads(ask(messages).choices[0].message.content)["done"]:
                break
        except json.JSONDecodeError:
            continue
        finally:
            turns += 1


def two_counters(messages):
    turns = errors = 0
    while turns < 10:
        try:
            json.loads(ask(messages).choices[0].message.content)
        except ValueError:
            errors += 1
            if errors > 3:
                raise
            continue
        errors = 0
        turns += 1


def only_errors_are_counted(messages):
    errors = 0
    while True:  # expect: AGC006
        message = ask(messages).choices[0].message
        if message.refusal:
            errors += 1
            if errors > 3:
                raise RuntimeError
        if not message.tool_calls:
            return message


def limit_is_swallowed(messages):
    turns = 0
    while True:  # expect: AGC006
        try:
            reply = ask(messages)
            if reply.choices[0].finish_reason == "stop":
                return reply
            turns += 1
            if turns > 10:
                raise RuntimeError("too many turns")
        except Exception as error:
            print(error)


def until_it_parses(messages):
    while True:  # expect: AGC006
        try:
            return json.loads(ask(messages).choices[0].message.content)
        except json.JSONDecodeError:
            messages.append({"role": "user", "content": "That was not JSON."})


def until_it_connects(messages):
    while True:
        try:
            return ask(messages)
        except (openai.RateLimitError, anthropic.APIConnectionError):
            time.sleep(5)


def until_anything_works(messages):
    while True:
        try:
            reply = ask(messages)
            return reply.choices[0].message.content.strip()
        except Exception:
            time.sleep(5)


def until_good_enough(messages):
    score = 0
    while score < 8:  # expect: AGC006
        score = int(ask(messages).choices[0].message.content)


def sliced(messages):
    for _ in itertools.islice(itertools.count(), 5):
        if ask(messages).choices[0].finish_reason == "stop":
            break


def walrus(messages):
    while (reply := ask(messages)).choices[0].finish_reason != "stop":  # expect: AGC006
        messages.append(reply.choices[0].message)


async def under_a_timeout(messages):
    async with asyncio.timeout(300):
        while True:
            reply = await openai.AsyncOpenAI().responses.create(model="gpt-5", input=messages)
            if reply.output_text:
                return reply


async def timeout_on_each_lap(messages):
    while True:  # expect: AGC006
        async with asyncio.timeout(30):
            reply = await openai.AsyncOpenAI().responses.create(model="gpt-5", input=messages)
        if reply.output_text:
            return reply


def bad_provider(messages, provider):
    while True:  # expect: AGC006
        cached = False
        if provider == "openai":
            cached = True
        elif provider != "azure":
            raise ValueError(provider)
        if cached:
            print("caching")
        if not ask(messages).choices[0].message.tool_calls:
            return


class Session:
    def __init__(self):
        self.messages, self.turns = [], 0

    def step(self):
        self.turns += 1
        message = ask(self.messages).choices[0].message
        self.messages.append(message)
        return message

    def counted_by_a_helper(self):
        while self.turns < 10:
            if not self.step().tool_calls:
                break

    def uncounted(self):
        while self.step().tool_calls:  # expect: AGC006
            pass

    def checked_step(self):
        if self.turns >= MAX_TURNS:
            raise RuntimeError("limit")
        return self.step()

    def limited_by_a_helper(self):
        while self.checked_step().tool_calls:
            pass


def counts_where_usage_is_given(messages, budget):
    used = 0
    while True:
        reply = ask(messages)
        if hasattr(reply, "usage") and reply.usage:
            used += reply.usage.total_tokens
        if used >= budget or not reply.choices[0].message.tool_calls:
            return reply


def keeps_the_last_chunk(messages):
    while True:  # expect: AGC006
        chunk = None
        for chunk in client.chat.completions.create(messages=messages, stream=True):
            print(chunk)
        if chunk and chunk.choices[0].finish_reason == "tool_calls":
            continue
        break


def unpacks_its_flag(messages):
    while True:  # expect: AGC006
        goes_on = False
        text, goes_on = parse(ask(messages))
        if not goes_on:
            return text


def compares_its_flag(messages):
    done = False
    while done == False:  # expect: AGC006
        if ask(messages).choices[0].finish_reason != "tool_calls":
            done = True
