// outcome: runs-on
import { Agent } from "@earendil-works/pi-agent-core";
import { model, neverStops } from "./_fakes.mjs";

const agent = new Agent({ initialState: { model }, streamFn: neverStops() });
await agent.prompt("Go."); // expect: AGC001
