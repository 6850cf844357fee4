// outcome: stops
import { Agent } from "@mariozechner/pi-agent-core";
import { clock, model, neverStops } from "./_fakes.mjs";

const agent = new Agent({ initialState: { model, tools: [clock] }, streamFn: neverStops({ slow: true }) });
setTimeout(() => agent.abort(), 1000);
await agent.prompt("Go.");
