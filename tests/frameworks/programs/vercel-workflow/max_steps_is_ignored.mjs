// outcome: runs-on
import { WorkflowAgent } from "@ai-sdk/workflow";
import { tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => "noon" });

const agent = new WorkflowAgent({ model: fakeModel(), tools: { clock } });
await agent.stream({ prompt: "Go.", maxSteps: 3 }); // expect: AGC003
