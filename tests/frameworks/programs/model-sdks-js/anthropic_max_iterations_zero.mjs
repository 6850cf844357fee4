// outcome: runs-on
import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { z } from "zod";
import { mockServer } from "./_fakes.mjs";

const client = new Anthropic(await mockServer());
const clock = betaZodTool({ name: "clock", description: "Give the time", inputSchema: z.object({}), run: () => Date() });

await client.beta.messages.toolRunner({ // expect: AGC002
  model: "mock",
  max_tokens: 512,
  messages: [{ role: "user", content: "What time is it?" }],
  tools: [clock],
  max_iterations: 0,
});
