"""Each function's name starts with the bound of its cycle. Their totals are worked out on each lap."""

from openai import OpenAI
client = OpenAI()
def ask(m):
    return client.chat.completions.create(model="m", messages=m)
class Tracker:
    def __init__(self):
        self.usages, self.by_model = [], {}
    def track(self, usage):
        self.usages.append(usage)
    def charge(self, reply):
        self.by_model[reply.model] = self.by_model.get(reply.model, 0) + reply.usage.total_tokens
    def total(self):
        return sum(one.total_tokens for one in self.usages)
    def looped(self):
        total = 0
        for one in self.usages:
            total += one.total_tokens
        return total
    @property
    def spent(self):
        return sum(self.by_model.values())
    def check(self):
        if self.looped() > 1000:
            raise RuntimeError
def unproven_summed(m):
    tracker = Tracker()
    while tracker.total() < 10000:
        reply = ask(m)
        tracker.track(reply.usage)
        if not reply.choices[0].message.tool_calls:
            return
def unproven_looped(m):
    tracker = Tracker()
    while tracker.looped() < 10000:
        reply = ask(m)
        tracker.track(reply.usage)
        if not reply.choices[0].message.tool_calls:
            return
def unproven_by_model(m):
    tracker = Tracker()
    while tracker.spent < 10000:
        reply = ask(m)
        tracker.charge(reply)
        if not reply.choices[0].message.tool_calls:
            return
def unproven_checked(m):
    tracker = Tracker()
    while True:
        tracker.check()
        reply = ask(m)
        tracker.track(reply.usage)
        if not reply.choices[0].message.tool_calls:
            return
def unproven_inline(m):
    while True:
        chars = 0
        for one in m:
            chars += len(str(one))
        if chars > 100000:
            return
        reply = ask(m)
        m.append(reply)
        if not reply.choices[0].message.tool_calls:
            return
def endless_total_of_one_reply(m):
    while True:  # expect: AGC006
        reply, calls = ask(m), 0
        for call in reply.choices[0].message.tool_calls:
            calls += 1
        if calls > 10 or not reply.choices[0].message.tool_calls:
            return


def give_up_or_wait(error, tries, delay):
    if tries >= 10:
        raise error
    tries += 1
    return tries, delay * 2


def capped_count_stepped_by_a_helper(m):
    tries, delay = 0, 1.0
    while True:
        try:
            return ask(m)
        except ValueError as error:
            tries, delay = give_up_or_wait(error, tries, delay)


SESSION = {"interrupted": False}


def interrupt():
    SESSION["interrupted"] = True


def unproven_started_again_on_a_signal(m):
    for turn in m:
        if SESSION["interrupted"]:
            SESSION["interrupted"] = False
            return unproven_started_again_on_a_signal(m)
        ask(turn)


class Step:
    def __init__(self, before, reply):
        self.before, self.reply = before, reply

    def depth(self):
        return self.before.depth() + 1 if self.before else 0


def unproven_depth_of_a_chain(m):
    step = Step(None, None)
    while step.depth() < 10:
        step = Step(step, ask(m))
        if not step.reply.choices:
            return


def unproven_request_that_is_not_known(m, batches):
    while True:
        answer = batches.poll_result(m)
        if not answer.calls_of_tools.tool_calls:
            return ask(m)
