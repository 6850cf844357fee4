// outcome: stops 1 Exceeded maximum tool call
import { genkit } from "genkit";
import { fakeModel } from "./_fakes.mjs";

const ai = genkit({});
const clock = ai.defineTool({ name: "clock", description: "Give the time" }, async () => "noon");

await ai.generate({ model: fakeModel(ai), tools: [clock], prompt: "Go.", maxTurns: 0 });
