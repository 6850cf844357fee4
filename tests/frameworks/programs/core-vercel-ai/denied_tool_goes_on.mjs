// outcome: runs-on
import { generateText, isLoopFinished, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => Date.now() });

const options = { model: fakeModel(), tools: { clock }, prompt: "Go.", stopWhen: isLoopFinished() };
await generateText({ ...options, toolApproval: { clock: "denied" } }); // expect: AGC002
