import backoff
import openai

client = openai.OpenAI()


@backoff.on_predicate(backoff.expo)
def until_it_gets_through(messages):
    try:
        return client.chat.completions.create(model="m", messages=messages)
    except openai.RateLimitError:
        return False


@backoff.on_predicate(backoff.expo)  # expect: AGC006
def until_it_says_something(messages):
    return client.chat.completions.create(model="m", messages=messages).choices[0].message.content


@backoff.on_predicate(backoff.expo, lambda reply: reply.choices[0].finish_reason != "stop")  # expect: AGC006
def until_it_stops(messages):
    return client.chat.completions.create(model="m", messages=messages)
