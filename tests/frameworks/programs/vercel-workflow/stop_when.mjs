// outcome: stops 3
import { WorkflowAgent } from "@ai-sdk/workflow";
import { stepCountIs, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => "noon" });

const agent = new WorkflowAgent({ model: fakeModel(), tools: { clock }, stopWhen: stepCountIs(3) });
await agent.stream({ prompt: "Go." });
