// outcome: stops 3
import { isStepCount, streamText, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => Date.now() });

const result = streamText({
  model: fakeModel(),
  tools: { clock },
  prompt: "What time is it?",
  stopWhen: isStepCount(3),
});
await result.consumeStream();
