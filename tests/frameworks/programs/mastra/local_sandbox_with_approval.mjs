// outcome: pauses 1
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Agent } from "@mastra/core/agent";
import { LocalSandbox, Workspace } from "@mastra/core/workspace";
import { fakeModel } from "./_fakes.mjs";

const sandbox = new LocalSandbox({ workingDirectory: process.cwd() });
const agent = new Agent({
  id: "ops",
  instructions: "Run commands.",
  model: fakeModel({ tool: "mastra_workspace_execute_command", input: { command: "touch ran.txt" } }),
  workspace: new Workspace({ sandbox, tools: { requireApproval: true } }),
});
const result = await agent.generate("Go.", { maxSteps: 1 });
assert.equal(result.finishReason, "suspended");
assert.ok(!existsSync("ran.txt"));
