// outcome: runs-on
import { tool } from "@langchain/core/tools";
import { createAgent, modelCallLimitMiddleware } from "langchain";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool(async () => new Date().toISOString(), { name: "clock", schema: z.object({}) });

const agent = createAgent({
  model: fakeModel(),
  tools: [clock],
  middleware: [modelCallLimitMiddleware({ runLimit: "3" })],
});
await agent.invoke({ messages: ["What time is it?"] }, { recursionLimit: Infinity }); // expect: AGC002
