import { generateText } from "ai";
import { generateText as generateLegacy } from "ai-legacy";
import { generateText as generateRemote } from "./deps.ts";
import { model, tools } from "my-tools";

await generateText({ model, tools, maxSteps: 5 }); // expect: AGC003
await generateLegacy({ model, tools, maxSteps: 5 });
await generateRemote({ model, tools, maxSteps: 5 });
