// outcome: runs-on
import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = createTool({ id: "clock", description: "Give the time", inputSchema: z.object({}), execute: async () => "noon" });

const agent = new Agent({ id: "clerk", instructions: "Go.", model: fakeModel(), tools: { clock } });
await agent.generate("Go.", { maxSteps: Infinity, requireToolApproval: ({ args }) => args.amount > 500 }); // expect: AGC002
