import { AsyncLocalStorage } from "node:async_hooks";
import OpenAI from "openai";

const session = new AsyncLocalStorage();

export class Counsel {
  async askTheCounsel(messages) {
    return (await new OpenAI().chat.completions.create({ model: "m", messages })).choices[0].message;
  }
}

export async function fromTheRunningTask(messages) {
  while (true) { // expect: AGC006
    const reply = await session.getStore().counsel.askTheCounsel(messages);
    if (!reply.tool_calls) return reply;
    messages.push(reply);
  }
}
