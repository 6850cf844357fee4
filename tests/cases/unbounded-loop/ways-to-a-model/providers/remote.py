from openai import OpenAI


def complete(messages):
    return OpenAI().chat.completions.create(model="m", messages=messages).choices[0].message
