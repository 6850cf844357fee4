"""Each function's name starts with the bound of its cycle. A default may switch the limit off."""

import math
import sys
from dataclasses import dataclass

from openai import OpenAI

client = OpenAI()


def goes_on():
    return client.chat.completions.create(model="m", messages=[]).choices[0].message.tool_calls


@dataclass
class Settings:
    most: float = math.inf

    def unproven_field(self):
        turn = 0
        while turn < self.most and goes_on():
            turn += 1


class Agent:
    def __init__(self, most=sys.maxsize):
        self.most = most

    def unproven_argument_of_the_constructor(self):
        for _ in range(self.most):
            if not goes_on():
                break


def capped_small_default(most=5):
    for _ in range(most):
        if not goes_on():
            break


def unproven_step_that_is_negative(step=-1):
    turn = 0
    while turn < 10 and goes_on():
        turn += step
