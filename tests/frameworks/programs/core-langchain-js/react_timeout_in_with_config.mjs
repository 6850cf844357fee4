// outcome: runs-on
import { tool } from "@langchain/core/tools";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool(async () => new Date().toISOString(), { name: "clock", schema: z.object({}) });

const agent = createReactAgent({ llm: fakeModel({ slow: true }), tools: [clock] }).withConfig({ timeout: 1000 });
await agent.invoke({ messages: ["What time is it?"] }, { recursionLimit: Infinity }); // expect: AGC003
