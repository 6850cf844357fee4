// outcome: pauses 1
import assert from "node:assert/strict";
import { Agent, tool } from "@strands-agents/sdk";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

let runs = 0;
const clock = tool({
  name: "clock",
  description: "Give the time",
  inputSchema: z.object({}),
  callback(_input, context) {
    if (!context.interrupt({ name: "read-the-clock" })) return "Refused.";
    return `${Date()} (run ${++runs})`;
  },
});
const agent = new Agent({ model: fakeModel(), tools: [clock] });

const result = await agent.invoke("What time is it?", { limits: { turns: 3 } });
assert.equal(result.stopReason, "interrupt");
assert.equal(runs, 0);
