# outcome: stops 18
# worst-case: 18
from agents import Agent, MaxTurnsExceeded, Runner, function_tool

from _fakes import never_stops


@function_tool
def search(term: str) -> str:
    return f"nothing on {term}"


agent = Agent(name="finder", model=never_stops(), tools=[search])


def find(topic):
    for _ in range(2):
        try:
            return Runner.run_sync(agent, topic, max_turns=3)
        except MaxTurnsExceeded:
            continue
    return None


for topic in ["keys", "wallet", "phone"]:
    find(topic)
