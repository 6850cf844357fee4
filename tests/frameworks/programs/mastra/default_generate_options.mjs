// outcome: stops 5
import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { fakeModel } from "./_fakes.mjs";

const clock = createTool({ id: "clock", description: "Give the time", execute: async () => ({ now: Date.now() }) });
const agent = new Agent({ // expect: AGC003
  id: "timer",
  instructions: "Tell the time.",
  model: fakeModel(),
  tools: { clock },
  defaultGenerateOptions: { maxSteps: 3 },
});
await agent.generate("What time is it?");
