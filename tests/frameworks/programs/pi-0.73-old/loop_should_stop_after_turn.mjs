// outcome: stops 4
import { agentLoop } from "@mariozechner/pi-agent-core";
import { clock, model, neverStops } from "./_fakes.mjs";

const prompts = [{ role: "user", content: "Go.", timestamp: 1 }];
const context = { systemPrompt: "", messages: [], tools: [clock] };
let turns = 0;
const config = { model, shouldStopAfterTurn: () => ++turns >= 4, convertToLlm: (messages) => messages };
await agentLoop(prompts, context, config, undefined, neverStops()).result();
