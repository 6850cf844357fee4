// outcome: stops 1
import assert from "node:assert/strict";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { createAgent, modelCallLimitMiddleware, tool } from "langchain";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const remove = tool( // expect: AGC103
  async ({ path }) => {
    rmSync(path, { recursive: true });
    return "removed";
  },
  { name: "remove", schema: z.object({ path: z.string() }) },
);

mkdirSync("reports");
const model = fakeModel({ tool: "remove", input: { path: "reports" } });
const agent = createAgent({ model, tools: [remove], middleware: [modelCallLimitMiddleware({ runLimit: 1 })] });
await agent.invoke({ messages: ["Tidy up."] });
assert.equal(existsSync("reports"), false);
