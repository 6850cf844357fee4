// outcome: stops aborted
import OpenAI from "openai";
import { mockServer } from "./_fakes.mjs";

const client = new OpenAI(await mockServer({ slow: true }));
const clock = { name: "clock", description: "Give the time", parameters: {}, function: () => Date() };

const runner = client.chat.completions.runTools({
  model: "mock",
  messages: [{ role: "user", content: "What time is it?" }],
  tools: [{ type: "function", function: clock }],
}, { maxChatCompletions: Infinity, signal: AbortSignal.timeout(1000) });
await runner.done();
