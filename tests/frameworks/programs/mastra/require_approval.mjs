// outcome: pauses 1
import assert from "node:assert/strict";
import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { fakeModel } from "./_fakes.mjs";

let runs = 0;
const clock = createTool({
  id: "clock",
  description: "Give the time",
  requireApproval: true,
  execute: async () => ({ now: Date.now(), runs: ++runs }),
});
const agent = new Agent({
  id: "timer",
  instructions: "Tell the time.",
  model: fakeModel(),
  tools: { clock },
});
const result = await agent.generate("What time is it?");
assert.equal(result.finishReason, "suspended");
assert.equal(runs, 0);
