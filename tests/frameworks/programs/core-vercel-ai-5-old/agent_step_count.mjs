// outcome: stops 3
import { Experimental_Agent, stepCountIs, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => Date.now() });

const agent = new Experimental_Agent({
  model: fakeModel(),
  tools: { clock },
  stopWhen: stepCountIs(3),
});
await agent.generate({ prompt: "What time is it?" });
