// outcome: stops 3
import { generateText, stepCountIs, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => Date.now() });

await generateText({
  model: fakeModel(),
  tools: { clock },
  prompt: "What time is it?",
  stopWhen: stepCountIs(3),
});
