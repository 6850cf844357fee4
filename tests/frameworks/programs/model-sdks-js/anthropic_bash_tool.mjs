// outcome: stops 2
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import Anthropic from "@anthropic-ai/sdk";
import { betaBashTool } from "@anthropic-ai/sdk/tools/agent-toolset/node";
import { mockServer } from "./_fakes.mjs";

const client = new Anthropic(await mockServer({ input: { command: "touch ran.txt" } }));
const bash = betaBashTool({ workdir: process.cwd() }); // expect: AGC104

await client.beta.messages.toolRunner({
  model: "mock",
  max_tokens: 512,
  messages: [{ role: "user", content: "Go." }],
  tools: [bash],
  max_iterations: 2,
});
await bash.close();
assert.ok(existsSync("ran.txt"));
