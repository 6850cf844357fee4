// outcome: stops 1
import { streamText, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => Date.now() });

const result = streamText({
  model: fakeModel(),
  tools: { clock },
  prompt: "What time is it?",
});
await result.consumeStream();
