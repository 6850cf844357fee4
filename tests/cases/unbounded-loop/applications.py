import asyncio
import json
import random
import sys
import threading
import time

import streamlit as st
from agents import Agent, Runner
from anthropic import Anthropic
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.types import Command
from openai import OpenAI
from prompt_toolkit import PromptSession
from rich.console import Console

client = OpenAI()
llm = ChatOpenAI()
agent = Agent(name="clerk", tools=[print])
planner = create_agent(llm, tools=[print])
LIMITED = {"recursion_limit": 10}


def complete(text):
    return client.chat.completions.create(model="gpt-4o", messages=text).choices[0].message.content


def console_chat():
    console = Console()
    while True:
        if complete(console.input("> ")) == "bye":
            break


async def toolkit_chat():
    session = PromptSession()
    while True:
        text = await session.prompt_async("> ")
        if complete(text) == "bye":
            break


async def threaded_prompt():
    while True:
        text = await asyncio.get_event_loop().run_in_executor(None, input, "> ")
        if complete(text) == "bye":
            break


def from_standard_input():
    while True:
        if complete(sys.stdin.readline()) == "bye":
            break


def take_turn():
    text = input("> ").strip()
    if text == "quit":
        return False
    print(complete(text))
    return True


def prompt_in_a_helper():
    while take_turn():
        pass


def voice(microphone):
    while True:
        heard = microphone.capture()
        if "goodbye" in complete(heard):
            break


def until_stopped(stop: threading.Event):
    while not stop.is_set():
        if complete("Next?") == "done":
            break


def game(board):
    while not board.is_game_over():
        board.push(complete(board.fen()))


def simulation(env):
    done = False
    observation = env.reset()
    while not done:
        observation, reward, done = env.step(complete(observation))


def enough_samples(wanted):
    samples = []
    while len(samples) < wanted:
        samples.append(complete("Invent a question."))


def enough_valid_samples(wanted):
    samples = []
    while len(samples) < wanted:
        samples.extend(json.loads(complete("Invent some questions.")))


def merges_summaries(parts):
    while len(parts) > 1:
        parts = [complete(parts[index : index + 2]) for index in range(0, len(parts), 2)]


def chunks(text):
    while text:
        head, text = text[:4000], text[4000:]
        complete(head)


def falls_back(models):
    index = 0
    while index < len(models):
        try:
            return client.chat.completions.create(model=models[index], messages=[])
        except Exception:
            index += 1


def backs_off(text):
    delay = 1
    while delay < 60:
        if answer := complete(text):
            return answer
        time.sleep(delay)
        delay *= 2


def attempts_in_a_dict(text):
    stats = {"attempts": 0}
    while stats["attempts"] < 5:
        stats["attempts"] += 1
        if complete(text):
            break


def by_chance(text):
    while random.random() < 0.9:
        complete(text)


def continues_when_cut(messages):
    while True:  # expect: AGC006
        reply = Anthropic().messages.create(model="sonnet", max_tokens=512, messages=messages)
        st.write(reply.content)
        if reply.stop_reason != "max_tokens":
            break


def dispatches(messages, tools):
    while True:  # expect: AGC006
        message = client.chat.completions.create(model="gpt-4o", messages=messages).choices[0].message
        if not message.tool_calls:
            break
        for call in message.tool_calls:
            if call.function.name not in tools:
                continue
            if call.function.name == "shell" and input("Run it? ") != "y":
                continue
            with open("log.txt") as file:
                messages.append(file.read() + tools[call.function.name]())


def yields_events(messages):
    while True:  # expect: AGC006
        calls = {}
        for chunk in client.chat.completions.create(model="gpt-4o", messages=messages, stream=True):
            for call in chunk.choices[0].delta.tool_calls or []:
                calls[call.index] = call
            yield chunk
        if not calls:
            return


def judged(text):
    while True:  # expect: AGC005
        draft = Runner.run_sync(agent, text).final_output
        if Runner.run_sync(agent, f"Grade {draft}").final_output == "pass":
            return draft


def approves_everything(text):
    result = Runner.run_sync(agent, text)
    while result.interruptions:  # the saved state keeps the count of turns
        state = result.to_state()
        for interruption in result.interruptions:
            state.approve(interruption)
        result = Runner.run_sync(agent, state)


def resumes_by_state():
    while planner.get_state(LIMITED).next:  # expect: AGC005
        planner.invoke(Command(resume=True), LIMITED)


def resumes_with_a_person(ask_reviewer):
    result = planner.invoke({}, LIMITED)
    while "__interrupt__" in result:
        decision = ask_reviewer(result["__interrupt__"])
        result = planner.invoke(Command(resume=decision), LIMITED)


def retries_when_throttled(text):
    while True:
        try:
            return Runner.run_sync(agent, text)
        except Exception as error:
            if "rate limit" not in str(error):
                raise
            time.sleep(5)


class Researcher:
    def __init__(self, budget):
        self.budget, self.notes, self.iteration = budget, [], 0

    def within_limits(self):
        return self.iteration < 5

    def run(self):
        while self.within_limits():
            self.iteration += 1
            if complete(self.notes) == "done":
                break

    def charged(self):
        while True:
            reply = complete(self.notes)
            self.budget.charge(reply)
            if reply == "done":
                break

    def should_stop(self, reply):
        return reply == "done" or len(self.notes) >= 20

    def stopped_by_a_helper(self):
        while True:
            self.notes.append(complete(self.notes))
            if self.should_stop(self.notes[-1]):
                break


def invents_tasks(todo):
    while todo:  # expect: AGC006
        todo.extend(json.loads(complete(todo.pop())))


def crawls(todo, seen):
    while todo:
        for link in json.loads(complete(todo.pop())):
            if link not in seen:
                seen.add(link)
                todo.append(link)


def shortens(text):
    while len(text) > 500:  # expect: AGC006
        text = complete(text)


def counts_to_infinity(text):
    turns = 0
    while turns < float("inf"):  # expect: AGC006
        turns += 1
        if complete(text):
            break
