// outcome: runs-on
import { Agent } from "@earendil-works/pi-agent-core";
import { clock, model, neverStops } from "./_fakes.mjs";

const agent = new Agent({ initialState: { model, tools: [clock] }, streamFn: neverStops(), maxTurns: 3 });
await agent.prompt("Go."); // expect: AGC003
