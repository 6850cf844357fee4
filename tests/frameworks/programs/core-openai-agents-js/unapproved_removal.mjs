// outcome: stops 1
import assert from "node:assert/strict";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { Agent, run, tool } from "@openai/agents";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const remove = tool({ // expect: AGC103
  name: "remove",
  description: "Remove a folder",
  parameters: z.object({ path: z.string() }),
  async execute({ path }) {
    rmSync(path, { recursive: true });
    return "removed";
  },
});

mkdirSync("reports");
const model = fakeModel({ input: { path: "reports" } });
const agent = new Agent({ name: "cleaner", model, tools: [remove], toolUseBehavior: "stop_on_first_tool" });
await run(agent, "Tidy up.");
assert.equal(existsSync("reports"), false);
