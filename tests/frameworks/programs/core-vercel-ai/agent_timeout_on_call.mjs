// outcome: stops TimeoutError
import { tool, ToolLoopAgent } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => Date.now() });

const agent = new ToolLoopAgent({
  model: fakeModel({ slow: true }),
  tools: { clock },
  stopWhen: [],
});
await agent.generate({ prompt: "What time is it?", timeout: 1000 });
