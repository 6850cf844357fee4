import time

import requests
from agents import Agent, Runner
from claude_agent_sdk import ClaudeAgentOptions, ClaudeSDKClient
from openai import OpenAI

client = OpenAI()
agent = Agent(name="clerk", tools=[print])


def answer(text):
    return client.responses.create(model="gpt-5", input=text).output_text


def poller(inbox):
    while True:
        for mail in inbox.unread():
            mail.reply(answer(mail.body))
        time.sleep(60)


def sweep(store):
    tickets = store.open_tickets()
    if not tickets:
        return
    Runner.run_sync(agent, tickets[0])


def poller_through_a_helper(store):
    while True:
        sweep(store)
        time.sleep(5)


def claims_jobs(store):
    while True:
        job = store.oldest()
        if job is None:
            time.sleep(1)
            continue
        if answer(job.text) == "SHUTDOWN":
            break


async def socket(websocket):
    while True:
        text = await websocket.receive_text()
        await websocket.send_text(answer(text))


def pages(url):
    while url:
        page = requests.get(url).json()
        answer(page["text"])
        url = page.get("next")


def batches(rows):
    start = 0
    while start < len(rows):
        answer(rows[start : start + 10])
        start += 10


def chat():
    while True:
        try:
            line = input("> ")
        except EOFError:
            break
        if not line:
            continue
        if "bye" in answer(line):
            break


def chat_that_acts_alone(history):
    needs_person = True
    while True:  # expect: AGC006
        if needs_person:
            history.append(input("> "))
        message = client.chat.completions.create(model="gpt-4o", messages=history).choices[0].message
        needs_person = not message.tool_calls


def waits_for_a_batch(batch_id):
    while client.batches.retrieve(batch_id).status != "completed":
        time.sleep(10)


def texts_everyone(twilio, numbers):
    while True:
        sent = twilio.messages.create(body="hello", to=numbers[0])
        if sent.status == "queued":
            break


def same_input_for_ever():
    while True:  # expect: AGC005
        Runner.run_sync(agent, "Check the market.")
        time.sleep(10)


async def drains_replies():
    async with ClaudeSDKClient(ClaudeAgentOptions(max_turns=5)) as session:
        await session.query("Hello")
        while True:
            async for message in session.receive_response():
                if message is None:
                    return
