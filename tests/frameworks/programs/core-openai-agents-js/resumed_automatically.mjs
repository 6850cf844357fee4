// outcome: stops 10 MaxTurnsExceededError
import { Agent, run, tool } from "@openai/agents";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({
  name: "clock",
  description: "Give the time",
  parameters: z.object({}),
  needsApproval: true,
  execute: async () => Date.now(),
});
const agent = new Agent({ name: "timer", model: fakeModel(), tools: [clock] });

let result = await run(agent, "What time is it?");
while (result.interruptions.length) {
  for (const interruption of result.interruptions) result.state.approve(interruption);
  result = await run(agent, result.state);
}
