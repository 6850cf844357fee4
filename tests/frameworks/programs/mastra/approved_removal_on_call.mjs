// outcome: pauses 1
import assert from "node:assert/strict";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const remove = createTool({
  id: "remove",
  description: "Remove a folder",
  inputSchema: z.object({ path: z.string() }),
  async execute({ path }) {
    rmSync(path, { recursive: true });
    return "removed";
  },
});

mkdirSync("reports");
const model = fakeModel({ input: { path: "reports" } });
const agent = new Agent({ id: "cleaner", instructions: "Tidy up.", model, tools: { remove } });
await agent.generate("Go.", { maxSteps: 1, requireToolApproval: true });
assert.equal(existsSync("reports"), true);
