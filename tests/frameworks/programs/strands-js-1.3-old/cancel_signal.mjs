// outcome: stops
import { Agent, tool } from "@strands-agents/sdk";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ name: "clock", description: "Give the time", inputSchema: z.object({}), callback: () => Date() });
const agent = new Agent({ model: fakeModel({ slow: true }), tools: [clock] });

await agent.invoke("What time is it?", { cancelSignal: AbortSignal.timeout(1000) });
