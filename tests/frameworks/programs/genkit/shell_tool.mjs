// outcome: stops 2
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { genkit, z } from "genkit";
import { fakeModel } from "./_fakes.mjs";

const ai = genkit({});

const about = { name: "shell", description: "Run a command", inputSchema: z.object({ line: z.string() }) };
const shell = ai.defineTool(about, async ({ line }) => String(execSync(line))); // expect: AGC104
const model = fakeModel(ai, { input: { line: "touch ran.txt" } });
await assert.rejects(ai.generate({ model, tools: [shell], prompt: "Go.", maxTurns: 1 }));
assert.ok(existsSync("ran.txt"));
