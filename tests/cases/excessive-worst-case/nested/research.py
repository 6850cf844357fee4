from agents import Agent, Runner, function_tool


@function_tool
def search(term: str) -> str:
    return term


finder = Agent(name="finder", tools=[search])


@function_tool
async def find(term: str) -> str:
    return (await Runner.run(finder, term, max_turns=40)).final_output


async def brief(topic):
    return await Runner.run(Agent(name="lead", tools=[find]), topic, max_turns=10)


async def report(topic):
    return await Runner.run(Agent(name="lead", tools=[find]), topic, max_turns=20)  # expect: AGC009


async def polish(text):
    for _ in range(4):  # expect: AGC009
        for _ in range(20):
            text = (await Runner.run(finder, text, max_turns=30)).final_output
