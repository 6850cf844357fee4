// outcome: stops
import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { fakeModel } from "./_fakes.mjs";

const clock = createTool({ id: "clock", description: "Give the time", execute: async () => ({ now: Date.now() }) });
const agent = new Agent({
  id: "timer",
  instructions: "Tell the time.",
  model: fakeModel({ slow: true }),
  tools: { clock },
  defaultOptions: { maxSteps: Infinity, abortSignal: AbortSignal.timeout(1000) },
});
await agent.generate("What time is it?");
