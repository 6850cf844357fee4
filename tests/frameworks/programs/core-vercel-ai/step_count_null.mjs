// outcome: runs-on
import { generateText, isStepCount, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => Date.now() });

await generateText({ // expect: AGC002
  model: fakeModel(),
  tools: { clock },
  prompt: "What time is it?",
  stopWhen: isStepCount(null),
});
