"""Each function's name starts with the bound of its cycle. A generator runs only as far as it is read."""

import sys
from openai import OpenAI
client = OpenAI()
def ask(m):
    return client.chat.completions.create(model="m", messages=m).choices[0].message

def endless_steps(m):
    while True:  # expect: AGC006
        yield ask(m)
def read_until_the_model_is_done(m):
    for reply in endless_steps(m):
        if not reply.tool_calls:
            break

def capped_steps(m):
    while True:
        yield ask(m)
def read_five(m):
    for number, reply in enumerate(capped_steps(m)):
        if number >= 5 or not reply.tool_calls:
            break

class Agent:
    def __init__(self):
        self.turns = 0
    def turn(self, m):
        yield ask(m)
        self.turns += 1
        if self.turns > 9:
            sys.exit(1)
    def capped_read_to_the_end(self, m):
        while True:
            for reply in self.turn(m):
                if not reply.tool_calls:
                    return
    def endless_left_before_the_count(self, m):
        while True:  # expect: AGC006
            for reply in self.turn(m):
                if not reply.tool_calls:
                    return
                break
    def unproven_first_element_only(self, m):
        while next(self.turn(m)).tool_calls:
            m.append("go on")

def names():
    number = 0
    while True:
        number += 1
        yield f"draft{number}"
def unproven_after_an_endless_generator(m, taken):
    while True:
        for name in names():
            if name not in taken:
                break
        if name == "stop" or not ask(m).tool_calls:
            return

def unproven_on_demand(m):
    while True:
        yield ask(m)
def take_two(m):
    replies = unproven_on_demand(m)
    return next(replies), next(replies)

def questions():
    while True:
        yield input()
def unproven_generator_that_is_never_read(m):
    while ask(m).tool_calls:
        unused = questions()
def capped_generator_in_a_variable(m):
    while ask(m).tool_calls:
        answers = questions()
        for answer in answers:
            m.append(answer)
            break
