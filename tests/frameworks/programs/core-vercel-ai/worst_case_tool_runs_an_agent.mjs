// outcome: stops 24
// worst-case: 24
import { generateText, stepCountIs, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const inputSchema = z.object({});
const clock = tool({ description: "Give the time", inputSchema, execute: async () => Date.now() });
const ask = (tools, steps) => generateText({ model: fakeModel(), tools, prompt: "When?", stopWhen: stepCountIs(steps) });
const helper = tool({ description: "Ask a helper", inputSchema, execute: async () => (await ask({ clock }, 3)).text });

for (let round = 0; round < 2; round++) {
  await generateText({ model: fakeModel(), tools: { helper }, prompt: "When?", stopWhen: stepCountIs(3) });
}
