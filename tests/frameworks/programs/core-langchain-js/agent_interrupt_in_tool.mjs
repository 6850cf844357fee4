// outcome: pauses 1
import assert from "node:assert/strict";
import { tool } from "@langchain/core/tools";
import { interrupt, MemorySaver } from "@langchain/langgraph";
import { createAgent } from "langchain";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

let runs = 0;
function readClock() {
  if (!interrupt("Read the clock?")) return "Refused.";
  return `${Date.now()} (run ${++runs})`;
}
const clock = tool(readClock, { name: "clock", schema: z.object({}) });

const agent = createAgent({
  model: fakeModel(),
  tools: [clock],
  checkpointer: new MemorySaver(),
});
const config = { configurable: { thread_id: "1" } };
const result = await agent.invoke({ messages: ["What time is it?"] }, config);
assert.equal(result.__interrupt__.length, 1);
assert.equal(runs, 0);
