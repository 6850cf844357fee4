// outcome: pauses 1
import assert from "node:assert/strict";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { MemorySaver } from "@langchain/langgraph";
import { createAgent, humanInTheLoopMiddleware, tool } from "langchain";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const remove = tool(
  async ({ path }) => {
    rmSync(path, { recursive: true });
    return "removed";
  },
  { name: "remove", schema: z.object({ path: z.string() }) },
);

mkdirSync("reports");
const model = fakeModel({ tool: "remove", input: { path: "reports" } });
const middleware = [humanInTheLoopMiddleware({ interruptOn: { remove: true } })];
const agent = createAgent({ model, tools: [remove], middleware, checkpointer: new MemorySaver() });
await agent.invoke({ messages: ["Tidy up."] }, { configurable: { thread_id: "1" } });
assert.equal(existsSync("reports"), true);
