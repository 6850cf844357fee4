// outcome: pauses 1
import assert from "node:assert/strict";
import { Agent, run, tool } from "@openai/agents";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

let runs = 0;
const clock = tool({
  name: "clock",
  description: "Give the time",
  parameters: z.object({}),
  needsApproval: true,
  execute: async () => ({ now: Date.now(), runs: ++runs }),
});
const agent = new Agent({ name: "timer", model: fakeModel(), tools: [clock] });

const result = await run(agent, "What time is it?");
assert.equal(result.interruptions.length, 1);
assert.equal(runs, 0);
