// outcome: pauses 1
import assert from "node:assert/strict";
import { tool } from "@langchain/core/tools";
import { MemorySaver } from "@langchain/langgraph";
import { createAgent, humanInTheLoopMiddleware } from "langchain";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

let runs = 0;
const clock = tool(async () => `${Date.now()} (run ${++runs})`, { name: "clock", schema: z.object({}) });

const agent = createAgent({
  model: fakeModel(),
  tools: [clock],
  middleware: [humanInTheLoopMiddleware({ interruptOn: { clock: true } })],
  checkpointer: new MemorySaver(),
});
const config = { configurable: { thread_id: "1" } };
const result = await agent.invoke({ messages: ["What time is it?"] }, config);
assert.equal(result.__interrupt__.length, 1);
assert.equal(runs, 0);
