// outcome: stops 3 MaxTurnsExceededError
import { Agent, Runner, tool } from "@openai/agents";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({
  name: "clock",
  description: "Give the time",
  parameters: z.object({}),
  execute: async () => Date.now(),
});
const agent = new Agent({ name: "timer", model: fakeModel(), tools: [clock] });

const runner = new Runner();
await runner.run(agent, "What time is it?", { maxTurns: 3 });
