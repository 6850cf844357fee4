// outcome: stops 1
import assert from "node:assert/strict";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { generateText, tool } from "ai";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const remove = tool({ // expect: AGC103
  description: "Remove a folder",
  inputSchema: z.object({ path: z.string() }),
  async execute({ path }) {
    rmSync(path, { recursive: true });
    return "removed";
  },
});

mkdirSync("reports");
await generateText({
  model: fakeModel({ input: { path: "reports" } }),
  tools: { remove },
  prompt: "Tidy up.",
});
assert.equal(existsSync("reports"), false);
