// outcome: stops
import { WorkflowAgent } from "@ai-sdk/workflow";
import { tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => "noon" });

const agent = new WorkflowAgent({ model: fakeModel({ slow: true }), tools: { clock } });
await agent.stream({ prompt: "Go.", abortSignal: AbortSignal.timeout(1000) });
