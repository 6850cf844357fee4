# outcome: runs-on
# hard-stop: 40
import sys

import dspy

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


dspy.configure(lm=model())
agent = dspy.ReAct("question -> answer", tools=[shout], max_iters=sys.maxsize)  # expect: AGC004
agent(question="Go.")
