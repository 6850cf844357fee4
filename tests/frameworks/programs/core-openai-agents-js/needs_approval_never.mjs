// outcome: runs-on
import { Agent, run, tool } from "@openai/agents";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({
  name: "clock",
  description: "Give the time",
  parameters: z.object({}),
  needsApproval: async () => false,
  execute: async () => Date.now(),
});
const agent = new Agent({ name: "timer", model: fakeModel(), tools: [clock] });

await run(agent, "What time is it?", { maxTurns: null }); // expect: AGC002
