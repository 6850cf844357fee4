from openai import OpenAI


class OpenAIBackend:
    def send(self, messages):
        return OpenAI().chat.completions.create(model="m", messages=messages).choices[0].message


class Agent:
    def __init__(self, backend, socket, parameters):
        self.backend, self.socket, self.parameters = backend, socket, parameters

    def run(self, messages):
        while True:  # expect: AGC006
            print(self.parameters.keys())
            if not self.backend.send(messages).tool_calls:
                return

    def upload(self, data):
        while data:
            data = data[self.socket.send(data) :]


BACKENDS = {kind.__name__: kind for kind in [OpenAIBackend]}


def main(name, socket):
    Agent(BACKENDS[name](), socket, {}).run([])
