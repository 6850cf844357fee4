// outcome: runs-on
import { tool } from "@langchain/core/tools";
import { createAgent, toolCallLimitMiddleware } from "langchain";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool(async () => new Date().toISOString(), { name: "clock", schema: z.object({}) });
const dice = tool(async () => "4", { name: "dice", schema: z.object({}) });

const agent = createAgent({
  model: fakeModel(),
  tools: [clock, dice],
  middleware: [toolCallLimitMiddleware({ toolName: "dice", runLimit: 3 })],
});
await agent.invoke({ messages: ["What time is it?"] }, { recursionLimit: Infinity }); // expect: AGC003
