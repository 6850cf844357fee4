// outcome: runs-on
import { tool } from "@langchain/core/tools";
import { MemorySaver } from "@langchain/langgraph";
import { createAgent, humanInTheLoopMiddleware } from "langchain";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool(async () => new Date().toISOString(), { name: "clock", schema: z.object({}) });

const agent = createAgent({
  model: fakeModel(),
  tools: [clock],
  middleware: [humanInTheLoopMiddleware({ interruptOn: { clock: false } })],
  checkpointer: new MemorySaver(),
});
const config = { recursionLimit: Infinity, configurable: { thread_id: "1" } };
await agent.invoke({ messages: ["What time is it?"] }, config); // expect: AGC002
