import OpenAI from "openai";
import * as readline from "readline/promises";
import { addTools } from "./tools.js";

class Registry {
  tools = new Map();
  constructor() {
    addTools(this);
  }
  enrol(name, fn) {
    this.tools.set(name, { fn });
  }
  async execute(name, input) {
    return this.tools.get(name).fn(input);
  }
}

export async function turn(messages) {
  const registry = new Registry();
  const reply = await new OpenAI().chat.completions.create({ model: "m", messages });
  const calls = reply.choices[0].message.tool_calls.map((call) => call.function);
  const risky = calls.filter((call) => ["bash", "script"].includes(call.name));
  if (risky.length > 0) {
    const answer = await readline.createInterface({ input: process.stdin }).question("Go on?");
    if (answer === "n") return;
  }
  for (const call of calls) await registry.execute(call.name, JSON.parse(call.arguments));
}
