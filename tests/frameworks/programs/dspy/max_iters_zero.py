# outcome: stops 1 no submit call
import dspy

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


dspy.configure(lm=model())
agent = dspy.ReAct("question -> answer", tools=[shout], max_iters=0)
agent(question="Go.")
