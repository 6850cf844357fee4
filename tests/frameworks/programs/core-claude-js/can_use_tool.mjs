// outcome: stops 3
import assert from "node:assert/strict";
import { query } from "@anthropic-ai/claude-agent-sdk";
import { stub } from "./_fakes.mjs";

const canUseTool = async () => ({ behavior: "deny", message: "A person must approve this." });
const messages = query({
  prompt: "List the files.",
  options: { pathToClaudeCodeExecutable: stub, maxTurns: 3, canUseTool },
});
// The executable is told to put each permission question to the SDK.
assert.equal((await Array.fromAsync(messages)).at(-1).prompt_tool, "stdio");
