// outcome: stops 0 stream ended without producing
import OpenAI from "openai";
import { mockServer } from "./_fakes.mjs";

const client = new OpenAI(await mockServer());
const clock = { name: "clock", description: "Give the time", parameters: {}, function: () => Date() };

const runner = client.chat.completions.runTools({
  model: "mock",
  messages: [{ role: "user", content: "What time is it?" }],
  tools: [{ type: "function", function: clock }],
}, { maxChatCompletions: null });
await runner.done();
