// outcome: stops 4
import { tool } from "@langchain/core/tools";
import { createAgent, toolCallLimitMiddleware } from "langchain";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool(async () => new Date().toISOString(), { name: "clock", schema: z.object({}) });

const agent = createAgent({
  model: fakeModel(),
  tools: [clock],
  middleware: [toolCallLimitMiddleware({ threadLimit: 3 })],
});
await agent.invoke({ messages: ["What time is it?"] }, { recursionLimit: Infinity });
