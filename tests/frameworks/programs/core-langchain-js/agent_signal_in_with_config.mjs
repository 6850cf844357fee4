// outcome: stops TimeoutError
import { tool } from "@langchain/core/tools";
import { createAgent } from "langchain";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool(async () => new Date().toISOString(), { name: "clock", schema: z.object({}) });

const agent = createAgent({
  model: fakeModel({ slow: true }),
  tools: [clock],
}).withConfig({ signal: AbortSignal.timeout(1000) });
const config = { recursionLimit: Infinity };
await agent.invoke({ messages: ["What time is it?"] }, config);
