// outcome: stops 4 Exceeded maximum tool call
import { genkit } from "genkit";
import { fakeModel } from "./_fakes.mjs";

const ai = genkit({});
const clock = ai.defineTool({ name: "clock", description: "Give the time" }, async () => "noon");

const ask = ai.definePrompt({ name: "ask", model: fakeModel(ai), tools: [clock], prompt: "Go.", maxTurns: Infinity });
await ask({}, { maxTurns: 3 });
