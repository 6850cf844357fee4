# outcome: runs-on
# hard-stop: 40
import dspy

from _fakes import model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


dspy.configure(lm=model())
agent = dspy.ReAct("question -> answer", tools=[shout], max_iters=3)
agent(question="Go.", max_iters=10**6)  # expect: AGC004
