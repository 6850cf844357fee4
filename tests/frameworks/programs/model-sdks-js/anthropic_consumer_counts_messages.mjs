// outcome: stops 3
import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { z } from "zod";
import { mockServer } from "./_fakes.mjs";

const client = new Anthropic(await mockServer());
const clock = betaZodTool({ name: "clock", description: "Give the time", inputSchema: z.object({}), run: () => Date() });

const runner = client.beta.messages.toolRunner({
  model: "mock",
  max_tokens: 512,
  messages: [{ role: "user", content: "What time is it?" }],
  tools: [clock],
});
let seen = 0;
for await (const message of runner) {
  console.log(message.stop_reason);
  if (++seen >= 3) break;
}
