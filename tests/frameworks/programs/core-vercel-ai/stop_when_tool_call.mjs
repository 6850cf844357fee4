// outcome: runs-on
import { generateText, hasToolCall, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => Date.now() });
const done = tool({ description: "Finish", inputSchema: z.object({}), execute: async () => "done" });

await generateText({ // expect: AGC002
  model: fakeModel(),
  tools: { clock, done },
  prompt: "What time is it?",
  stopWhen: hasToolCall("done"),
});
