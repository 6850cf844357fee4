import json

import backoff
import boto3
import httpx
import litellm
import ollama
import requests
import tenacity
from google import genai
from langchain_anthropic import ChatAnthropic
from langchain_core.prompts import ChatPromptTemplate
from mistralai import Mistral
from openai import RateLimitError

BASE = "https://openrouter.ai/api/v1"


def gemini(contents):
    client = genai.Client()
    while client.models.generate_content(model="gemini-2.5-pro", contents=contents).function_calls:  # expect: AGC006
        pass


def gemini_chat(text):
    chat = genai.Client().chats.create(model="gemini-2.5-pro")
    reply = chat.send_message(text)
    while reply.function_calls:  # expect: AGC006
        reply = chat.send_message("done")


def bedrock(messages):
    runtime = boto3.client("bedrock-runtime")
    while True:  # expect: AGC006
        reply = runtime.converse(modelId="nova", messages=messages)
        if reply["stopReason"] != "tool_use":
            break


def mistral(messages):
    while Mistral().chat.complete(model="large", messages=messages).choices[0].message.tool_calls:  # expect: AGC006
        pass


def local(messages):
    while ollama.chat("llama3", messages).message.tool_calls:  # expect: AGC006
        pass


async def routed(messages):
    while True:  # expect: AGC006
        reply = await litellm.acompletion(model="gpt-4o", messages=messages)
        match reply.choices[0].finish_reason:
            case "stop":
                return reply
            case _:
                continue


def piped(topic):
    writer = ChatPromptTemplate.from_template("{topic}") | ChatAnthropic(model="sonnet")
    while "FINAL" not in topic:  # expect: AGC006
        topic = writer.invoke({"topic": topic}).text


def plain_request(messages):
    while True:  # expect: AGC006
        response = requests.post(f"{BASE}/chat/completions", json={"messages": messages})
        response.raise_for_status()
        if not response.json()["choices"][0]["message"].get("tool_calls"):
            return


def request_until_not_throttled(messages):
    while True:
        response = httpx.post(f"{BASE}/chat/completions", json={"messages": messages})
        if response.status_code == 429:
            continue
        return response.json()


def other_request():
    while requests.post("https://example.com/jobs").json()["pending"]:
        pass


@tenacity.retry(retry=tenacity.retry_if_result(lambda text: "FINAL" not in text))  # expect: AGC006
def retried_on_the_answer(messages):
    return ollama.chat("llama3", messages).message.content


@tenacity.retry  # expect: AGC006
def retried_until_it_parses(messages):
    return json.loads(ollama.chat("llama3", messages).message.content)


@tenacity.retry(stop=tenacity.stop_after_attempt(3))
def retried_three_times(messages):
    return json.loads(ollama.chat("llama3", messages).message.content)


@tenacity.retry(retry=tenacity.retry_if_exception_type(RateLimitError))
def retried_when_throttled(messages):
    return json.loads(ollama.chat("llama3", messages).message.content)


@backoff.on_exception(backoff.expo, RateLimitError)
def backs_off(messages):
    return ollama.chat("llama3", messages)


@backoff.on_predicate(backoff.expo, lambda reply: not reply.message.content)  # expect: AGC006
def backs_off_on_the_answer(messages):
    return ollama.chat("llama3", messages)


def think(messages):
    reply = ollama.chat("llama3", messages).message
    return act(messages, reply) if reply.tool_calls else reply


def act(messages, reply):
    messages.append(reply)
    return think(messages)  # expect: AGC006


def plan(messages, depth=0):
    if depth > 5:
        return None
    reply = ollama.chat("llama3", messages).message
    return carry_out(messages, reply, depth) if reply.tool_calls else reply


def carry_out(messages, reply, depth):
    return plan([*messages, reply], depth + 1)


def depth_not_passed_on(messages, depth=0):
    if depth > 5:
        return None
    reply = ollama.chat("llama3", messages).message
    return depth_not_passed_on(messages) if reply.tool_calls else reply  # expect: AGC006


def summarise_tree(node):
    below = [summarise_tree(child) for child in node.children]
    return ollama.generate("llama3", f"{node.text} {below}").response


def halves(text):
    if len(text) < 4000:
        return ollama.generate("llama3", text).response
    middle = len(text) // 2
    return halves(text[:middle]) + halves(text[middle:])


def again_when_throttled(messages):
    try:
        return ollama.chat("llama3", messages)
    except RateLimitError:
        return again_when_throttled(messages)


def asks_again():
    print(ollama.generate("llama3", input("> ")).response)
    asks_again()
