"""Each function's name starts with the bound of its cycle. What it tests may never get to the limit."""

import asyncio, datetime, json, queue, sys, threading, time
from openai import OpenAI
client = OpenAI()
def ask(m=None):
    return client.chat.completions.create(model="m", messages=m).choices[0].message

class State:
    def __init__(self):
        self.turns = 0

def endless_with_its_count_put_back():
    state = State()
    while state.turns < 5:  # expect: AGC006
        saved = state.turns
        state.turns += 1
        reply = ask()
        if not reply.tool_calls:
            return
        if reply.content:
            state.turns = saved
def unproven_with_fields_from_the_model():
    state = State()
    while state.turns < 9:
        state.turns += 1
        reply = ask()
        if not reply.tool_calls:
            return
        for key, value in json.loads(reply.content).items():
            setattr(state, key, value)
def endless_by_a_time_that_is_read_once():
    now, end = datetime.datetime.now(), time.time() + 5
    while now.timestamp() < end:  # expect: AGC006
        if not ask().tool_calls:
            return
def capped_by_a_time_that_is_read_anew(end):
    while datetime.datetime.now().timestamp() < end:
        if not ask().tool_calls:
            return
def endless_with_a_count_that_is_set(args):
    turn = 0
    while turn < args.max_turns:  # expect: AGC006
        turn = 1
        if not ask().tool_calls:
            return

def unproven_by_a_count_of_errors():
    errors = 0
    while errors < 9:
        reply = ask()
        if not reply.tool_calls:
            return
        errors += reply.content.count("failed")
def unproven_by_the_failed_calls():
    errors = 0
    while errors < 9:
        reply = ask()
        if not reply.tool_calls:
            return
        failed = [call for call in reply.tool_calls if call.function.name == "unknown"]
        errors += len(failed)
def unproven_by_a_sum_of_failures():
    errors = 0
    while errors < 9:
        reply = ask()
        if not reply.tool_calls:
            return
        errors += sum(1 for call in reply.tool_calls if call.function.name == "unknown")
def capped_by_the_calls_that_keep_it_going():
    calls = 0
    while calls < 9:
        reply = ask()
        if not reply.tool_calls:
            return
        calls += len(reply.tool_calls)
def capped_by_what_it_uses(price):
    total = 0
    while total < 9:
        reply = ask()
        if not reply.tool_calls:
            return
        total += price(reply.usage)

def endless_as_its_exit_is_caught():
    turns = 0
    while ask().tool_calls:  # expect: AGC006
        turns += 1
        try:
            if turns > 9:
                sys.exit(1)
        except SystemExit:
            pass
def capped_as_its_exit_is_no_exception():
    turns = 0
    while ask().tool_calls:
        turns += 1
        try:
            if turns > 9:
                sys.exit(1)
        except Exception:
            pass
async def check(turns):
    if turns > 9:
        raise RuntimeError("too many turns")
async def endless_as_its_error_is_gathered():
    turns = 0
    while ask().tool_calls:  # expect: AGC006
        turns += 1
        await asyncio.gather(check(turns), return_exceptions=True)
def unproven_with_a_question_in_a_thread():
    while ask().tool_calls:
        threading.Thread(target=input).start()
async def unproven_with_its_deadline_put_off():
    async with asyncio.timeout(5) as deadline:
        while ask().tool_calls:
            await asyncio.sleep(0)
            deadline.reschedule(asyncio.get_running_loop().time() + 5)

def endless_on_pending_replies(first):
    pending = [first]
    while pending:  # expect: AGC006
        for block in pending.pop(0).content:
            if block.type == "text":
                print(block.text)
            elif block.type == "tool_use":
                pending.append(client.chat.completions.create(model="m", messages=[]))
def endless_but_for_an_error_of_the_device(device):
    while ask().tool_calls:  # expect: AGC006
        if device.screenshot() == "ERROR":
            break
def compact(m):
    if len(m) <= 20:
        return
    print("long")
def endless_with_notes_from_a_queue(m, notes: queue.Queue):
    while True:  # expect: AGC006
        while not notes.empty():
            m.append(notes.get())
        compact(m)
        if not ask(m).tool_calls:
            return

class Verdict:
    def permission_reason(self):
        return self.reason
def endless_with_a_getter_named_like_a_question(hook):
    while ask().tool_calls:  # expect: AGC006
        print(hook().permission_reason())

def capped_with_a_jump_to_its_limit(limit):
    turn = 0
    while turn < limit:
        if ask().tool_calls:
            turn += 1
        else:
            turn = limit
def unproven_with_a_jump_that_falls_short(limit):
    turn = 0
    while turn <= limit:
        if ask().tool_calls:
            turn += 1
        else:
            turn = limit
def unproven_as_a_callback_is_given_the_count(should_retry, attempt=0):
    if should_retry(ask(), attempt):
        unproven_as_a_callback_is_given_the_count(should_retry, attempt + 1)

def unproven_up_a_chain(node):
    while node is not None:
        if ask(node.name).content == "yes":
            return
        node = node.parent
def unproven_by_halving_a_range(low, high):
    while low < high:
        middle = (low + high) // 2
        if ask(middle).content == "yes":
            high = middle
        else:
            low = middle + 1
NEXT = {"plan": "act", "act": None}
def unproven_through_a_table(phase="plan"):
    while phase and ask(phase).tool_calls:
        phase = NEXT[phase]
def unproven_by_taking_from_a_set(todo):
    while todo:
        item = next(iter(todo))
        if ask(item).content == "stop":
            return
        todo -= {item}
def capped_by_a_keyword_beside_the_others(**options):
    if not options.get("is_a_retry") and ask().tool_calls:
        capped_by_a_keyword_beside_the_others(**options, is_a_retry=True)

def endless_with_a_check_for_repeated_calls():
    seen = set()
    while True:  # expect: AGC006
        reply = ask()
        if not reply.tool_calls:
            return
        for call in reply.tool_calls:
            if call.function.arguments in seen:
                return
            seen.add(call.function.arguments)

class Team:
    def unproven_with_an_optional_limit_round_its_members(self):
        rounds = 0
        while not self.max_rounds or rounds < self.max_rounds:
            for member in self.members:
                if not ask(member).tool_calls:
                    return
            rounds += 1
