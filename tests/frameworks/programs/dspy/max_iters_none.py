# outcome: refused TypeError
import dspy

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


dspy.configure(lm=model())
agent = dspy.ReAct("question -> answer", tools=[shout], max_iters=None)
agent(question="Go.")
