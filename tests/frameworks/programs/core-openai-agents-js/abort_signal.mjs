// outcome: runs-on
import { Agent, run, tool } from "@openai/agents";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({
  name: "clock",
  description: "Give the time",
  parameters: z.object({}),
  execute: async () => Date.now(),
});
const agent = new Agent({ name: "timer", model: fakeModel({ slow: true }), tools: [clock] });

await run(agent, "What time is it?", { maxTurns: null, abortSignal: AbortSignal.timeout(1000) }); // expect: AGC003
