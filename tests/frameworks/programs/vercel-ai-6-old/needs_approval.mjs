// outcome: pauses 1
import assert from "node:assert/strict";
import { generateText, stepCountIs, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

let runs = 0;
const clock = tool({
  description: "Give the time",
  inputSchema: z.object({}),
  needsApproval: true,
  execute: async () => ({ now: Date.now(), runs: ++runs }),
});

const result = await generateText({
  model: fakeModel(),
  tools: { clock },
  prompt: "What time is it?",
  stopWhen: stepCountIs(3),
});
assert.equal(result.content.at(-1).type, "tool-approval-request");
assert.equal(runs, 0);
