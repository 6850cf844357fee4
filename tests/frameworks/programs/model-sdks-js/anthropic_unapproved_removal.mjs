// outcome: stops 2
import assert from "node:assert/strict";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { z } from "zod";
import { mockServer } from "./_fakes.mjs";

const remove = betaZodTool({ // expect: AGC103
  name: "remove",
  description: "Remove a folder",
  inputSchema: z.object({ path: z.string() }),
  run({ path }) {
    rmSync(path, { recursive: true });
    return "removed";
  },
});

mkdirSync("reports");
const client = new Anthropic(await mockServer({ input: { path: "reports" } }));
await client.beta.messages.toolRunner({
  model: "mock",
  max_tokens: 512,
  messages: [{ role: "user", content: "Tidy up." }],
  tools: [remove],
  max_iterations: 2,
});
assert.equal(existsSync("reports"), false);
