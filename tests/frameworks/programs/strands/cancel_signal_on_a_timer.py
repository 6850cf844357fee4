# outcome: stops
import threading
import time

from strands import Agent, tool

from _fakes import Model


@tool
def shout(word: str) -> str:
    """Put a word in capitals, slowly."""
    time.sleep(0.1)
    return word.upper()


signal = threading.Event()
agent = Agent(model=Model(), tools=[shout])
threading.Timer(2, signal.set).start()
assert agent("Go.", cancel_signal=signal).stop_reason == "cancelled"
