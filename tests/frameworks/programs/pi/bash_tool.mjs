// outcome: stops 1
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Agent } from "@earendil-works/pi-agent-core";
import { createBashTool } from "@earendil-works/pi-coding-agent";
import { model, neverStops } from "./_fakes.mjs";

const tools = [createBashTool(process.cwd())]; // expect: AGC104
const streamFn = neverStops({ name: "bash", input: { command: "touch ran.txt" } });
const agent = new Agent({ initialState: { model, tools }, streamFn });
let turns = 0;
agent.subscribe((event) => {
  if (event.type === "turn_end" && ++turns >= 1) agent.abort();
});
await agent.prompt("Go.");
assert.ok(existsSync("ran.txt"));
