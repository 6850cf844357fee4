// outcome: stops 1
import assert from "node:assert/strict";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { StructuredTool } from "@langchain/core/tools";
import { createAgent, modelCallLimitMiddleware } from "langchain";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

class Remove extends StructuredTool {
  name = "remove";
  description = "Remove a folder";
  schema = z.object({ path: z.string() });

  async _call({ path }) { // expect: AGC103
    rmSync(path, { recursive: true });
    return "removed";
  }
}

mkdirSync("reports");
const model = fakeModel({ tool: "remove", input: { path: "reports" } });
const agent = createAgent({ model, tools: [new Remove()], middleware: [modelCallLimitMiddleware({ runLimit: 1 })] });
await agent.invoke({ messages: ["Tidy up."] });
assert.equal(existsSync("reports"), false);
