// outcome: stops TimeoutError
import { generateText, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => Date.now() });

await generateText({
  model: fakeModel({ slow: true }),
  tools: { clock },
  prompt: "What time is it?",
  stopWhen: [],
  abortSignal: AbortSignal.timeout(1000),
});
