// outcome: runs-on
import { isStepCount, tool, ToolLoopAgent } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => Date.now() });

const agent = new ToolLoopAgent({
  model: fakeModel(),
  tools: { clock },
  stopWhen: isStepCount(3),
});
await agent.generate({ prompt: "What time is it?", stopWhen: [] }); // expect: AGC002
