// outcome: stops 13 GraphRecursionError
import { tool } from "@langchain/core/tools";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool(async () => new Date().toISOString(), { name: "clock", schema: z.object({}) });

const agent = createReactAgent({
  llm: fakeModel(),
  tools: [clock],
  recursionLimit: 3,
});
await agent.invoke({ messages: ["What time is it?"] }); // expect: AGC003
