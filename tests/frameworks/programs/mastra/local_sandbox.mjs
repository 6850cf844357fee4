// outcome: stops 1
import assert from "node:assert/strict";
import { Agent } from "@mastra/core/agent";
import { LocalSandbox, Workspace } from "@mastra/core/workspace";
import { fakeModel } from "./_fakes.mjs";

const sandbox = new LocalSandbox({ workingDirectory: process.cwd() }); // expect: AGC104
const agent = new Agent({
  id: "ops",
  instructions: "Run commands.",
  model: fakeModel({ tool: "mastra_workspace_execute_command", input: { command: "echo hello" } }),
  workspace: new Workspace({ sandbox }),
});
const result = await agent.generate("Say hello.", { maxSteps: 1 });
assert.match(result.toolResults[0].payload.result, /^hello/);
