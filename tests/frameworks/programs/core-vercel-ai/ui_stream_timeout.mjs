// outcome: stops
// hard-stop: 400
import { createAgentUIStreamResponse, isLoopFinished, tool, ToolLoopAgent } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => Date.now() });

const agent = new ToolLoopAgent({ model: fakeModel({ slow: true }), tools: { clock }, stopWhen: isLoopFinished() });
const uiMessages = [{ id: "1", role: "user", parts: [{ type: "text", text: "Go." }] }];
await (await createAgentUIStreamResponse({ agent, uiMessages, timeout: 1000 })).text();
