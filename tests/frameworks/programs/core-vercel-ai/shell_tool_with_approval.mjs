// outcome: pauses 1
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { generateText, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const shell = tool({
  description: "Run a command",
  inputSchema: z.object({ command: z.string() }),
  needsApproval: true,
  execute: async ({ command }) => execSync(command, { encoding: "utf8" }),
});

const model = fakeModel({ input: { command: "echo hello" } });
const result = await generateText({ model, tools: { shell }, prompt: "Say hello." });
assert.equal(result.content.at(-1).type, "tool-approval-request");
assert.deepEqual(result.toolResults, []);
