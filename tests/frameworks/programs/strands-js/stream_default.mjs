// outcome: runs-on
import { Agent, tool } from "@strands-agents/sdk";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ name: "clock", description: "Give the time", inputSchema: z.object({}), callback: () => Date() });
const agent = new Agent({ model: fakeModel(), tools: [clock] });

for await (const event of agent.stream("What time is it?")) console.log(event.type); // expect: AGC001
