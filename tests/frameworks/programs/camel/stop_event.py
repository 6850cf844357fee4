# outcome: stops
# hard-stop: 400
import threading
from camel.agents import ChatAgent
from _fakes import model, search

stop = threading.Event()
agent = ChatAgent("Search.", model=model(), tools=[search], stop_event=stop)
threading.Timer(3, stop.set).start()
agent.step("Go.")
