// outcome: pauses 1
import assert from "node:assert/strict";
import { tool } from "@langchain/core/tools";
import { MemorySaver } from "@langchain/langgraph";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

let runs = 0;
const clock = tool(async () => `${Date.now()} (run ${++runs})`, { name: "clock", schema: z.object({}) });

const agent = createReactAgent({
  llm: fakeModel(),
  tools: [clock],
  checkpointer: new MemorySaver(),
  interruptBefore: ["tools"],
});
const config = { configurable: { thread_id: "1" } };
await agent.invoke({ messages: ["What time is it?"] }, config);
assert.deepEqual((await agent.getState(config)).next, ["tools"]);
assert.equal(runs, 0);
