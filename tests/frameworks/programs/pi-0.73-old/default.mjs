// outcome: runs-on
import { Agent } from "@mariozechner/pi-agent-core";
import { clock, model, neverStops } from "./_fakes.mjs";

const agent = new Agent({ initialState: { model, tools: [clock] }, streamFn: neverStops() });
await agent.prompt("Go."); // expect: AGC001
