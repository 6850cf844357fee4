// outcome: stops 1
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { generateText, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const shell = tool({ // expect: AGC104
  description: "Run a command",
  inputSchema: z.object({ command: z.string() }),
  execute: async ({ command }) => execSync(command, { encoding: "utf8" }),
});

const model = fakeModel({ input: { command: "echo hello" } });
const result = await generateText({ model, tools: { shell }, prompt: "Say hello." });
assert.equal(result.toolResults[0].output, "hello\n");
