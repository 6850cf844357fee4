// outcome: stops 4
import { Agent } from "@earendil-works/pi-agent-core";
import { clock, model, neverStops } from "./_fakes.mjs";

let turns = 0;
const finishTurn = () => (++turns >= 4 ? { action: "end" } : undefined);
const agent = new Agent({ initialState: { model, tools: [clock] }, streamFn: neverStops(), finishTurn });
await agent.prompt("Go.");
