// outcome: stops 1 MaxTurnsExceededError
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { Agent, run, shellTool } from "@openai/agents";
import { fakeModel } from "./_fakes.mjs";

const printed = [];
const shell = shellTool({ // expect: AGC104
  shell: {
    async run({ commands }) {
      const stdout = execSync(commands.join("\n"), { encoding: "utf8" });
      printed.push(stdout);
      return { output: [{ stdout, stderr: "", outcome: { type: "exit", exitCode: 0 } }] };
    },
  },
});
const agent = new Agent({ name: "ops", model: fakeModel({ input: { commands: ["echo hello"] } }), tools: [shell] });

await run(agent, "Say hello.", { maxTurns: 1 }).finally(() => assert.deepEqual(printed, ["hello\n"]));
