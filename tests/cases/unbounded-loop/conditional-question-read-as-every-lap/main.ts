import OpenAI from "openai";
import { createInterface } from "node:readline/promises";

const api = new OpenAI();
const tty = createInterface({ input: process.stdin, output: process.stdout });

async function applyAll(calls: any[]) {
  const out = [];
  for (const call of calls) {
    if (call.function.name === "book" && (await tty.question("Book it? ")) !== "y") continue;
    out.push({ role: "tool", tool_call_id: call.id, content: "ok" });
  }
  return out;
}

export async function planTrip(messages: any[]) {
  while (true) { // expect: AGC006
    const { message } = (await api.chat.completions.create({ model: "m", messages })).choices[0];
    if (!message.tool_calls) return message.content;
    messages.push(message, ...(await applyAll(message.tool_calls)));
  }
}

export async function planTripAttended(messages: any[]) {
  while (true) {
    const { message } = (await api.chat.completions.create({ model: "m", messages })).choices[0];
    if (!message.tool_calls) return message.content;
    if ((await tty.question("Go on? ")) !== "y") return null;
  }
}
