// outcome: stops 1
import assert from "node:assert/strict";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import OpenAI from "openai";
import { zodFunction } from "openai/helpers/zod";
import { z } from "zod";
import { mockServer } from "./_fakes.mjs";

const remove = zodFunction({ // expect: AGC103
  name: "remove",
  description: "Remove a folder",
  parameters: z.object({ path: z.string() }),
  function({ path }) {
    rmSync(path, { recursive: true });
    return "removed";
  },
});

mkdirSync("reports");
const client = new OpenAI(await mockServer({ input: { path: "reports" } }));
const request = { model: "mock", messages: [{ role: "user", content: "Tidy up." }], tools: [remove] };
await client.chat.completions.runTools(request, { maxChatCompletions: 1 }).done();
assert.equal(existsSync("reports"), false);
