from openai import OpenAI


def ask(messages):
    return OpenAI().chat.completions.create(model="m", messages=messages).choices[0].message


class Remote:
    def __init__(self):
        self.type = Remote

    def get(self, messages):
        return ask(messages)

    def next(self, messages):
        return ask(messages)


class Providers:
    def _ask_openai(self, messages):
        return ask(messages)

    def answer(self, provider, messages):
        return getattr(self, f"_ask_{provider}")(messages)


class Agent:
    late = None

    def __init__(self, brain, cache):
        self.brain, self.cache = brain, cache

    def by_its_constructor(self):
        while self.brain.get([]).tool_calls:  # expect: AGC006
            pass

    def by_a_later_store(self):
        while self.late.next([]).tool_calls:  # expect: AGC006
            pass

    def by_a_computed_name(self, provider):
        while Providers().answer(provider, []).tool_calls:  # expect: AGC006
            pass

    def on_another_object(self):
        while self.cache.get([]).tool_calls:
            pass


agent = Agent(Remote(), {})
agent.late = Remote()
