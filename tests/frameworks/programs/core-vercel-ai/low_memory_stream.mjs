// outcome: runs-on
import { experimental_streamTextLowMemory, isLoopFinished, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool({ description: "Give the time", inputSchema: z.object({}), execute: async () => Date.now() });

const options = { model: fakeModel(), tools: { clock }, prompt: "Go.", stopWhen: isLoopFinished() };
for await (const part of experimental_streamTextLowMemory(options).stream) void part; // expect: AGC002
