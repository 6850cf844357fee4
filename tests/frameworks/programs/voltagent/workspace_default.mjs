// outcome: stops 100
import { Agent, createTool, Workspace } from "@voltagent/core";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = createTool({ name: "clock", description: "Give the time", parameters: z.object({}), execute: async () => "noon" });

const agent = new Agent({ name: "a", instructions: "Go.", model: fakeModel({ tool: "clock" }), tools: [clock], workspace: new Workspace({}) });
await agent.generateText("Go.");
process.exit(); // Its timers would keep the process alive.
