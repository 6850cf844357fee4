// outcome: stops
// hard-stop: 400
import { Agent, createTool } from "@voltagent/core";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = createTool({ name: "clock", description: "Give the time", parameters: z.object({}), execute: async () => "noon" });

const agent = new Agent({ name: "a", instructions: "Go.", model: fakeModel({ slow: true }), tools: [clock], maxSteps: Infinity });
await agent.generateText("Go.", { abortSignal: AbortSignal.timeout(3000) }).catch(() => {});
process.exit(); // Its timers would keep the process alive.
