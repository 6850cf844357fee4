// outcome: stops 3
import assert from "node:assert/strict";
import { query } from "@anthropic-ai/claude-agent-sdk";
import { stub } from "./_fakes.mjs";

const messages = query({ // expect: AGC104
  prompt: "List the files.",
  options: {
    pathToClaudeCodeExecutable: stub,
    allowedTools: ["Glob"],
    maxTurns: 3,
    permissionMode: "bypassPermissions",
    allowDangerouslySkipPermissions: true,
  },
});
const result = (await Array.fromAsync(messages)).at(-1);
assert.equal(result.permission_mode, "bypassPermissions");
