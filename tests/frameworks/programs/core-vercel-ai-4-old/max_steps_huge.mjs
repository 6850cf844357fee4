// outcome: runs-on
import { generateText, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", parameters: z.object({}), execute: async () => Date.now() });

await generateText({ // expect: AGC004
  model: fakeModel(),
  tools: { clock },
  prompt: "What time is it?",
  maxSteps: 1_000_000,
});
