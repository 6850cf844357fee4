import { generateText, isLoopFinished } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { tools } from "shop";

const stopWhen = isLoopFinished();
await generateText({ model: new MockLanguageModelV3(), tools, stopWhen });
await generateText({ model: { doGenerate: async () => ({}) }, tools, stopWhen });
await generateText({ model: "openai/gpt-5", tools, stopWhen }); // expect: AGC002
