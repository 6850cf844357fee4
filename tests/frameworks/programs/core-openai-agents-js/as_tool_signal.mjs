// outcome: stops MaxTurnsExceededError
import { Agent, run, tool } from "@openai/agents";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({
  name: "clock",
  description: "Give the time",
  parameters: z.object({}),
  execute: async () => Date.now(),
});
const timer = new Agent({ name: "timer", model: fakeModel({ slow: true }), tools: [clock] });
const runOptions = { maxTurns: null, signal: AbortSignal.timeout(1000) };
const ask = timer.asTool({ toolName: "ask", toolDescription: "Ask", runOptions });
const agent = new Agent({ name: "front", model: fakeModel({ input: { input: "Time?" } }), tools: [ask] });

await run(agent, "What time is it?", { maxTurns: 1 });
