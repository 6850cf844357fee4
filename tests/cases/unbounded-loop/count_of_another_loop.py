from openai import OpenAI


class Conversation:
    def __init__(self):
        self.round = 0

    def next_round(self):
        self.round += 1


class Agent:
    def __init__(self):
        self.conversation = Conversation()

    def goes_on(self):
        return OpenAI().chat.completions.create(model="m", messages=[]).choices[0].message.tool_calls

    def plan(self):
        while self.conversation.round < 5 and self.goes_on():
            self.conversation.next_round()

    def work(self):
        while self.conversation.round < 20:  # expect: AGC006
            if not self.goes_on():
                return
