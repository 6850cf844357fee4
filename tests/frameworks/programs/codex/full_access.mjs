// outcome: runs-on
// hard-stop: 10
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { Codex } from "@openai/codex-sdk";
import { offline } from "./_fakes.mjs";

const thread = new Codex(await offline({ command: "touch ran.txt" })).startThread({ skipGitRepoCheck: true, sandboxMode: "danger-full-access" }); // expect: AGC104
const { events } = await thread.runStreamed("Go."); // expect: AGC001
for await (const { type, item } of events) {
  if (type === "item.completed" && item.type === "command_execution") assert.ok(existsSync("ran.txt"));
}
