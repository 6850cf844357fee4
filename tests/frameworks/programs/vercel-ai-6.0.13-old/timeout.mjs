// outcome: runs-on
import { generateText, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => Date.now() });

await generateText({ // expect: AGC003
  model: fakeModel({ slow: true }),
  tools: { clock },
  prompt: "What time is it?",
  stopWhen: [],
  timeout: 1000,
});
