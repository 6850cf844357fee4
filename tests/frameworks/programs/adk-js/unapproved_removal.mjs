// outcome: stops 1
import assert from "node:assert/strict";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { FunctionTool, InMemoryRunner, LlmAgent } from "@google/adk";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const remove = new FunctionTool({ // expect: AGC103
  name: "remove",
  description: "Remove a folder",
  parameters: z.object({ path: z.string() }),
  execute({ path }) {
    rmSync(path, { recursive: true });
    return "removed";
  },
});

mkdirSync("reports");
const agent = new LlmAgent({ name: "cleaner", model: fakeModel({ input: { path: "reports" } }), tools: [remove] });
const events = new InMemoryRunner({ agent }).runEphemeral({
  userId: "user",
  newMessage: { role: "user", parts: [{ text: "Tidy up." }] },
  runConfig: { maxLlmCalls: 1 },
});
await Array.fromAsync(events);
assert.equal(existsSync("reports"), false);
