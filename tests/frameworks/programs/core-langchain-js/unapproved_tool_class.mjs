// outcome: stops 1
import assert from "node:assert/strict";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { DynamicStructuredTool } from "@langchain/core/tools";
import { createAgent, modelCallLimitMiddleware } from "langchain";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const remove = new DynamicStructuredTool({ // expect: AGC103
  name: "remove",
  description: "Remove a folder",
  schema: z.object({ path: z.string() }),
  async func({ path }) {
    rmSync(path, { recursive: true });
    return "removed";
  },
});

mkdirSync("reports");
const model = fakeModel({ tool: "remove", input: { path: "reports" } });
const agent = createAgent({ model, tools: [remove], middleware: [modelCallLimitMiddleware({ runLimit: 1 })] });
await agent.invoke({ messages: ["Tidy up."] });
assert.equal(existsSync("reports"), false);
