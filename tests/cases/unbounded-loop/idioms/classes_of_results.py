"""Each function's name starts with the bound of its cycle. A helper's result tells it to stop."""

from dataclasses import dataclass
import verdicts
from openai import OpenAI
client = OpenAI()
def ask(m):
    return client.chat.completions.create(model="m", messages=m).choices[0].message

@dataclass
class Done:
    outcome: str
@dataclass
class GoOn:
    prompt: str
class Controller:
    def __init__(self, most):
        self.most, self.audits = most, 0
    def after(self, reply):
        self.audits += 1
        if ask([reply]).content == "complete":
            return Done("complete")
        if self.audits >= self.most:
            return Done("capped")
        return GoOn("more")
def capped_result_classes(m):
    controller = Controller(10)
    while True:
        step = controller.after(ask(m))
        if isinstance(step, Done):
            return step.outcome
        m.append(step.prompt)

def write(data=None):
    attempt = data["attempt"] + 1 if data is not None else 1
    return {"code": ask([data]).content, "attempt": attempt}
def review(data):
    if data["attempt"] >= 3:
        return Done("accepted")
    if ask([data["code"]]).content == "fine":
        return Done("fine")
    return {"attempt": data["attempt"]}
def capped_count_in_results():
    data = write()
    while True:
        verdict = review(data)
        if isinstance(verdict, Done):
            return verdict
        data = write(verdict)


class Referee:
    def __init__(self):
        self.rounds = 0
    def after(self, reply):
        self.rounds += 1
        if self.rounds >= 10:
            return verdicts.final(reply)
        return reply
def unproven_verdict_out_of_sight(m):
    referee = Referee()
    while True:
        if not referee.after(ask(m)).tool_calls:
            return
