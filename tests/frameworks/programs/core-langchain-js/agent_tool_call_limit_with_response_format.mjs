// outcome: runs-on
import { tool } from "@langchain/core/tools";
import { createAgent, toolCallLimitMiddleware, toolStrategy } from "langchain";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool(async () => new Date().toISOString(), { name: "clock", schema: z.object({}) });

const agent = createAgent({
  model: fakeModel(),
  tools: [clock],
  middleware: [toolCallLimitMiddleware({ runLimit: 3 })],
  responseFormat: toolStrategy(z.object({ time: z.string() })),
});
await agent.invoke({ messages: ["What time is it?"] }, { recursionLimit: Infinity }); // expect: AGC003
