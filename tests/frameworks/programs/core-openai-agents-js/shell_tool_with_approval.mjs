// outcome: pauses 1
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { Agent, run, shellTool } from "@openai/agents";
import { fakeModel } from "./_fakes.mjs";

const printed = [];
const shell = shellTool({
  needsApproval: true,
  shell: {
    async run({ commands }) {
      const stdout = execSync(commands.join("\n"), { encoding: "utf8" });
      printed.push(stdout);
      return { output: [{ stdout, stderr: "", outcome: { type: "exit", exitCode: 0 } }] };
    },
  },
});
const agent = new Agent({ name: "ops", model: fakeModel({ input: { commands: ["echo hello"] } }), tools: [shell] });

const result = await run(agent, "Say hello.");
assert.equal(result.interruptions.length, 1);
assert.deepEqual(printed, []);
