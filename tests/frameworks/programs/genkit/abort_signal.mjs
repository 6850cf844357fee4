// outcome: stops TimeoutError
// hard-stop: 400
import { genkit } from "genkit";
import { fakeModel } from "./_fakes.mjs";

const ai = genkit({});
const clock = ai.defineTool({ name: "clock", description: "Give the time" }, async () => "noon");

await ai.generate({ model: fakeModel(ai, { slow: true }), tools: [clock], prompt: "Go.", maxTurns: Infinity, abortSignal: AbortSignal.timeout(3000) });
