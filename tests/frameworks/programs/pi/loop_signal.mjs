// outcome: stops
import { runAgentLoop } from "@earendil-works/pi-agent-core";
import { clock, model, neverStops } from "./_fakes.mjs";

const prompts = [{ role: "user", content: "Go.", timestamp: 1 }];
const context = { systemPrompt: "", messages: [], tools: [clock] };
const config = { model, convertToLlm: (messages) => messages };
await runAgentLoop(prompts, context, config, () => {}, AbortSignal.timeout(1000), neverStops({ slow: true }));
