// outcome: stops 1
import assert from "node:assert/strict";
import { Agent } from "@strands-agents/sdk";
import { makeShell } from "@strands-agents/sdk/vended-tools/shell";
import { fakeModel } from "./_fakes.mjs";

const model = fakeModel({ input: { command: "echo hello" } });
const agent = new Agent({ model, tools: [makeShell()] }); // expect: AGC104

await agent.invoke("Say hello.", { limits: { turns: 1 } });
assert.match(JSON.stringify(agent.messages.at(-1)), /hello\\n/);
