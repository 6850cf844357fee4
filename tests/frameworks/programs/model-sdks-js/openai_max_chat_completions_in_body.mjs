// outcome: stops 10
import OpenAI from "openai";
import { mockServer } from "./_fakes.mjs";

const client = new OpenAI(await mockServer());
const clock = { name: "clock", description: "Give the time", parameters: {}, function: () => Date() };

const runner = client.chat.completions.runTools({ // expect: AGC003
  model: "mock",
  messages: [{ role: "user", content: "What time is it?" }],
  tools: [{ type: "function", function: clock }],
  maxChatCompletions: 3,
});
await runner.done();
